/**
 * Pairs messages with receives, checks them, and waits. Depends on {@code supervise}, {@code simulate}, {@code reduce},
 * {@code gate} and what they do.
 */
@NullMarked
package org.rondo.matching;

import org.jspecify.annotations.NullMarked;
