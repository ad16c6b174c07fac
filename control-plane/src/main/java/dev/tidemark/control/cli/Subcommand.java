package dev.tidemark.control.cli;

import picocli.CommandLine.Option;

/** What every command has. */
abstract class Subcommand {
    @Option(names = "--json", description = "Print the result, or the error, as one JSON object.")
    boolean json;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    /** May throw a {@link Failure}. */
    abstract ExitCode run(Output output);
}
