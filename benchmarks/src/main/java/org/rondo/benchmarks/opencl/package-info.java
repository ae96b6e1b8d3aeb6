/** Launches and transfers beside JOCL, on the same device. Depends on {@code org.rondo.opencl} and JOCL. */
@NullMarked
package org.rondo.benchmarks.opencl;

import org.jspecify.annotations.NullMarked;
