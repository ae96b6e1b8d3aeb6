/**
 * What Rondo's libraries need of a team and users should not see. Depends on {@code org.rondo} and what that does.
 */
@NullMarked
package org.rondo.bridge;

import org.jspecify.annotations.NullMarked;
