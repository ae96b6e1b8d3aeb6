/**
 * The arithmetic on arrays, with no argument checks and no communication. It depends on {@code blas}, and of the core it
 * uses only {@code ExactSum} and {@code simd}. Only the classes with {@code Simd} in their names touch the Vector API, and they are loaded
 * only when a {@code Tier} asks for them and {@code Machine} allows.
 */
@NullMarked
package org.rondo.linalg.kernel;

import org.jspecify.annotations.NullMarked;
