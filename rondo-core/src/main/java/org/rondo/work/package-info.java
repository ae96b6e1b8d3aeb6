/**
 * Irregular work: pools of tasks, objects that move between ranks, and random numbers that do not depend on the rank. It
 * depends on the API, {@code bridge}, {@code codec}, {@code files} and {@code gate}.
 */
@NullMarked
package org.rondo.work;

import org.jspecify.annotations.NullMarked;
