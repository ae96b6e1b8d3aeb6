/** Element types, operators and their arithmetic. Depends only on {@code memory} and {@code simd}. */
@NullMarked
package org.rondo.reduce;

import org.jspecify.annotations.NullMarked;
