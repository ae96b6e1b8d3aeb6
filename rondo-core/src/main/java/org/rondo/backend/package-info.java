/** What threads, processes and MPI each give to a rank. Depends on {@code transport}, {@code matching} and {@code watch}. */
@NullMarked
package org.rondo.backend;

import org.jspecify.annotations.NullMarked;
