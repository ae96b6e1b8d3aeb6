/**
 * Carries the ranks' output to the user in whole lines. Depends on the JDK alone.
 */
@NullMarked
package org.rondo.cli.console;

import org.jspecify.annotations.NullMarked;
