/**
 * Turns what the user named into a class path and a main class, compiling if need be. Depends on {@code install}.
 */
@NullMarked
package org.rondo.cli.program;

import org.jspecify.annotations.NullMarked;
