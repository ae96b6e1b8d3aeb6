/** Windows and a stencil, beside the same code in C on Open MPI. Depends on the exported packages of the core. */
@NullMarked
package org.rondo.benchmarks.mesh;

import org.jspecify.annotations.NullMarked;
