package dev.tidemark.bench.cli;

import dev.tidemark.bench.CheckpointBench;
import dev.tidemark.bench.CopyBench;
import dev.tidemark.bench.DistanceBench;
import dev.tidemark.bench.IdleBench;
import dev.tidemark.bench.LargeMirrorBench;
import dev.tidemark.bench.LoadBench;
import dev.tidemark.bench.LogStartBench;
import dev.tidemark.bench.LossBench;
import dev.tidemark.bench.MirrorBench;
import dev.tidemark.bench.QuietBench;
import dev.tidemark.bench.ShapesBench;
import dev.tidemark.bench.SoakBench;
import dev.tidemark.bench.SyncsBench;
import dev.tidemark.bench.TablesBench;
import dev.tidemark.bench.TailBench;
import dev.tidemark.bench.VerifyBench;
import dev.tidemark.bench.faults.FaultBench;
import dev.tidemark.testkit.MissingProgramException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Progress goes to the standard error, and the result, as a Markdown table, to the standard output. */
@Command(
        name = "scripts/bench",
        subcommands = {
            LoadBench.class,
            ShapesBench.class,
            DistanceBench.class,
            CopyBench.class,
            TailBench.class,
            LogStartBench.class,
            IdleBench.class,
            LossBench.class,
            CheckpointBench.class,
            VerifyBench.class,
            MirrorBench.class,
            LargeMirrorBench.class,
            QuietBench.class,
            FaultBench.class,
            SoakBench.class,
            SyncsBench.class,
            TablesBench.class
        },
        showDefaultValues = true,
        scope = ScopeType.INHERIT)
public final class Bench {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this.")
    boolean help;

    private Bench() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (!(failure instanceof MissingProgramException)) {
                        throw failure;
                    }
                    command.getErr().println(failure.getMessage());
                    return 1;
                })
                .execute(arguments));
    }
}
