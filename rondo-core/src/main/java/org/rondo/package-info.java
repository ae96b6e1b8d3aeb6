/**
 * Runs one program on many ranks. Start at {@link org.rondo.Rondo}; a rank talks through its {@link org.rondo.Team}
 * and describes data with {@link org.rondo.Span}.
 */
@NullMarked
package org.rondo;

import org.jspecify.annotations.NullMarked;
