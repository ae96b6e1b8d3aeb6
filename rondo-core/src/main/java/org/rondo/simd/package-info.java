/** What {@code rondo-linalg} lends the core, which does not use the Vector API itself. Depends on nothing. */
@NullMarked
package org.rondo.simd;

import org.jspecify.annotations.NullMarked;
