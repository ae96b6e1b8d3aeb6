/** Failures, what ranks wait for, and the text of all reports. Depends on nothing else in Rondo. */
@NullMarked
package org.rondo.fault;

import org.jspecify.annotations.NullMarked;
