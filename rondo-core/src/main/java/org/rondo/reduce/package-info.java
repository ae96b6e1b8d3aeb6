/** Element types, operators and their arithmetic. Depends only on {@code memory}. */
@NullMarked
package org.rondo.reduce;

import org.jspecify.annotations.NullMarked;
