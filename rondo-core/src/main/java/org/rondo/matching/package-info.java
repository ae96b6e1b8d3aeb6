/** Pairs messages with receives, checks them, and waits. Depends on {@code transport}, {@code watch} and {@code reduce}. */
@NullMarked
package org.rondo.matching;

import org.jspecify.annotations.NullMarked;
