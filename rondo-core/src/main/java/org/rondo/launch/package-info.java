/** Starts jobs and joins them; the command builds on it. Depends on the back ends. */
@NullMarked
package org.rondo.launch;

import org.jspecify.annotations.NullMarked;
