/**
 * One-sided memory: directly where ranks share memory, and otherwise over messages. Depends on {@code backend},
 * {@code matching}, {@code shared} and {@code reduce}.
 */
@NullMarked
package org.rondo.window;

import org.jspecify.annotations.NullMarked;
