package org.rondo.cli;

import picocli.CommandLine.Option;

/** The {@code --help} of every command. */
final class HelpOption {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = 99,
            description = "Show this help.")
    boolean requested;
}
