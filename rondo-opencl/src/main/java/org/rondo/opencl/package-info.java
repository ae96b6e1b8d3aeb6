/**
 * Runs OpenCL C kernels on the system's devices. Start at {@link org.rondo.opencl.OpenCl}.
 *
 * <p>Depends on {@code org.rondo} and on the core's loader of native libraries.
 */
@NullMarked
package org.rondo.opencl;

import org.jspecify.annotations.NullMarked;
