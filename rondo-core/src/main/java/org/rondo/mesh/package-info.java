/**
 * Programs on a mesh: distributed arrays with ghost cells, and workgroups of cores that a host drives. It is built on
 * {@code org.rondo}, and inside also depends on {@code io}, {@code bridge}, {@code memory}, {@code gate} and {@code fault}.
 */
@NullMarked
package org.rondo.mesh;

import org.jspecify.annotations.NullMarked;
