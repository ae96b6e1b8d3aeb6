/** What threads, processes and MPI give to a rank. Depends only on {@code memory}. */
@NullMarked
package org.rondo.spi;

import org.jspecify.annotations.NullMarked;
