/**
 * Runs one program on many ranks. Start at {@code Rondo}; a rank talks through its {@code Team}
 * and describes data with {@link org.rondo.Span}.
 */
@NullMarked
package org.rondo;

import org.jspecify.annotations.NullMarked;
