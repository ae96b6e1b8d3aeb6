/**
 * One-sided memory: directly where ranks share memory, and otherwise over messages. Depends on {@code matching} and
 * what that does.
 */
@NullMarked
package org.rondo.window;

import org.jspecify.annotations.NullMarked;
