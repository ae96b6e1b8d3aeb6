/**
 * Vectors and matrices, on one rank or spread over a team. A method changes its receiver, and a static method its first
 * argument. This package checks arguments and talks to other ranks; it depends on {@code org.rondo} and leaves the
 * arithmetic to the kernels.
 */
@NullMarked
package org.rondo.linalg;

import org.jspecify.annotations.NullMarked;
