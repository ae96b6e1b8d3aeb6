/** What Rondo's libraries need of a team and users should not see. It depends on {@code org.rondo} and {@code gate}. */
@NullMarked
package org.rondo.bridge;

import org.jspecify.annotations.NullMarked;
