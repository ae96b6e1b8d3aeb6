/** Failures, and the reports that explain them. Depends only on the exported exceptions. */
@NullMarked
package org.rondo.watch;

import org.jspecify.annotations.NullMarked;
