/**
 * Records where each rank's time goes, and turns that into statistics and a timeline. A rank's {@code Recorder} writes
 * its {@code Log}, a block of memory of fixed size that another process can read; {@code Profile} publishes the logs of
 * a job. Depends on {@code matching}, {@code collective}, {@code fault} and {@code files}.
 */
@NullMarked
package org.rondo.trace;

import org.jspecify.annotations.NullMarked;
