/** The program that {@code rondo solve} runs. It solves with Rondo's exported packages, and writes through {@code files}. */
@NullMarked
package org.rondo.cli.solve;

import org.jspecify.annotations.NullMarked;
