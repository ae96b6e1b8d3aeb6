/**
 * The installed files and the user's cache. Depends on the JDK alone.
 */
@NullMarked
package org.rondo.cli.install;

import org.jspecify.annotations.NullMarked;
