/**
 * The command line: its subcommands and options. Only this package depends on picocli, and no other depends on it.
 */
@NullMarked
package org.rondo.cli;

import org.jspecify.annotations.NullMarked;
