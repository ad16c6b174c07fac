package dev.tidemark.control.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "copy",
        description = {
            "Makes targets equal to their sources, verifies them and exits. It needs no service.",
            "Run again, it writes only what differs. Interrupted, it goes on."
        })
final class CopyCommand extends Subcommand {
    /** A service retries for an hour, but here someone is waiting. */
    private static final String FAIL_AFTER = "2m";

    private final Class<?> application;

    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "Connections and syncs in YAML, in place of --from and --to.")
    private @Nullable String file;

    @Mixin
    private CopyUrls urls = new CopyUrls();

    @Option(names = "--indexes", description = "Create the source's indexes after the load.")
    private boolean indexes;

    @Option(names = "--sequences", description = "Set sequences past the highest id.")
    private boolean sequences;

    @Option(
            names = "--keep-constraints",
            description = "Do not drop a target's foreign keys and unique indexes for the time of the copy.")
    private boolean keepConstraints;

    @Option(names = "--confirm-deletes", description = "Remove rows even if that is more than half of a table.")
    private boolean confirmDeletes;

    @Option(names = "--ignore-schedule", description = "Copy now, though a sync has quiet hours.")
    private boolean ignoreSchedule;

    @Option(names = "--timeout", paramLabel = "TIME", description = "For the rows, such as 90s or 2h. By default none.")
    private @Nullable Duration timeout;

    @Option(
            names = "--state-dir",
            paramLabel = "DIR",
            description = "Positions and the log. By default a folder in tidemark-copy.")
    private @Nullable Path stateDir;

    @Option(names = "--settings", paramLabel = "FILE", description = "Settings in YAML, as for drivers or S3.")
    private @Nullable Path settings;

    CopyCommand(Class<?> application) {
        this.application = application;
    }

    @Override
    ExitCode run(Output output) {
        if (file != null && urls.anyGiven()) {
            throw Failure.invalid(
                    "A FILE says what is copied, and options such as --from or --table say it too.",
                    "Give one or the other.");
        }
        Definitions wanted = file == null ? urls.definitions(System.getenv()) : Definitions.read(file, System.getenv());
        if (wanted.syncs().isEmpty()) {
            throw Failure.invalid("The file has no syncs, so there is nothing to copy.", "");
        }
        for (ObjectNode sync : wanted.syncs()) {
            if (sync.hasNonNull("schedule") && !ignoreSchedule) {
                throw Failure.invalid(
                        "Sync %s has a schedule, and a copy would query its source now, for as long as it takes."
                                .formatted(Definitions.nameOf(sync)),
                        "Give --ignore-schedule if that is meant.");
            }
            sync.remove("schedule");
            if (!sync.hasNonNull("failAfter")) {
                sync.put("failAfter", FAIL_AFTER);
            }
        }
        Path directory = (stateDir == null ? Path.of("tidemark-copy", stateName(wanted)) : stateDir)
                .toAbsolutePath()
                .normalize();
        var options =
                new Copy.Options(directory, settings, timeout, !keepConstraints, confirmDeletes, indexes, sequences);
        return new Copy(options, output).run(application, wanted);
    }

    /** The same for each run of one file, or between the same two databases. */
    private String stateName(Definitions wanted) {
        if (file != null) {
            return file.equals("-") ? "input" : String.valueOf(Path.of(file).getFileName());
        }
        String ends = wanted.connections().stream()
                        .map(one -> one.path("url").asString())
                        .toList() + " " + urls.schema + urls.tables;
        return UUID.nameUUIDFromBytes(ends.getBytes(UTF_8)).toString().substring(0, 8);
    }
}
