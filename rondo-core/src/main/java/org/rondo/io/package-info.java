/**
 * Distributed arrays in standard files, and checkpoints of them. Every rank reads and writes its own part, so all ranks
 * must see the folder. It depends on the API, {@code bridge}, {@code launch}, {@code files} and {@code gate}.
 */
@NullMarked
package org.rondo.io;

import org.jspecify.annotations.NullMarked;
