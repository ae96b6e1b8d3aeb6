/**
 * Makes the class-data archives that speed up the start of every JVM. Depends on {@code install} and {@code job}.
 */
@NullMarked
package org.rondo.cli.archive;

import org.jspecify.annotations.NullMarked;
