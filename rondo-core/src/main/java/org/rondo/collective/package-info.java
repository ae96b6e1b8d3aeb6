/** Collective algorithms, over messages and over shared flags. Depends on {@code matching}, {@code shared} and {@code reduce}. */
@NullMarked
package org.rondo.collective;

import org.jspecify.annotations.NullMarked;
