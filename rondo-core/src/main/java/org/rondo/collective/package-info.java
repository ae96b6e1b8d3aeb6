/** Collective algorithms, over messages and over shared flags. Depends on {@code matching} and what that does. */
@NullMarked
package org.rondo.collective;

import org.jspecify.annotations.NullMarked;
