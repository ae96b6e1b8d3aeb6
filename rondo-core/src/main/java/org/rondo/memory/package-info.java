/**
 * Untyped bytes, contiguous or scattered: views, copies, shared words and the limits on them. Depends on nothing else
 * in Rondo.
 */
@NullMarked
package org.rondo.memory;

import org.jspecify.annotations.NullMarked;
