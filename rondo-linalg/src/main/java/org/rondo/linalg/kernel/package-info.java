/**
 * The arithmetic on arrays, with no argument checks and no communication. Of the core it uses only {@code ExactSum}.
 * Only the classes with {@code Simd} in their names touch the Vector API, and they are loaded only where {@code Machine}
 * allows.
 */
@NullMarked
package org.rondo.linalg.kernel;

import org.jspecify.annotations.NullMarked;
