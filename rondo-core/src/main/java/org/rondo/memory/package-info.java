/** Untyped sequences of bytes, contiguous or scattered, and copies between them. Depends on nothing else in Rondo. */
@NullMarked
package org.rondo.memory;

import org.jspecify.annotations.NullMarked;
