/** Starts jobs and joins them; the command builds on it. Depends on the back ends and {@code trace}. */
@NullMarked
package org.rondo.launch;

import org.jspecify.annotations.NullMarked;
