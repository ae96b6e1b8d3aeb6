/**
 * The program that {@code rondo bench} runs. Like any user's, it depends only on Rondo's exported packages.
 */
@NullMarked
package org.rondo.cli.bench;

import org.jspecify.annotations.NullMarked;
