/** Keeps the threads that share an object apart, and marks those that must not poll. Depends on nothing else in Rondo. */
@NullMarked
package org.rondo.gate;

import org.jspecify.annotations.NullMarked;
