package dev.tidemark.control.cli;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "diff", description = "Shows what apply would change. Ends with 3 if that is anything.")
final class DiffCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "Connections and syncs in YAML, or - for standard input.")
    private String file = "";

    @Option(names = "--prune", description = "Count what is not in the file as to be deleted.")
    private boolean prune;

    @Mixin
    private ServiceOptions service = new ServiceOptions();

    @Override
    ExitCode run(Output output) {
        Definitions wanted = Definitions.read(file, System.getenv());
        List<Change> changes = Change.between(service.open(null), wanted, prune);
        output.result().putArray("changes");
        changes.forEach(change -> change.print(output));
        if (changes.stream().anyMatch(Change::changesAnything)) {
            return ExitCode.DIFFERS;
        }
        output.line("No changes.");
        return ExitCode.OK;
    }
}
