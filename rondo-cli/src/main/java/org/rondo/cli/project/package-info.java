/** Makes a new Maven project from the templates in this package's resources. Depends on {@code install}. */
@NullMarked
package org.rondo.cli.project;

import org.jspecify.annotations.NullMarked;
