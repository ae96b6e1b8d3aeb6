/**
 * A rank's run: the gate that every call passes, and its teams, requests and allocations. Depends on {@code
 * collective}, {@code window}, {@code trace} and what they do.
 */
@NullMarked
package org.rondo.runtime;

import org.jspecify.annotations.NullMarked;
