package dev.tidemark.control.cli;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "apply", description = "Brings a service's connections and syncs to match a file.")
final class ApplyCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "Connections and syncs in YAML, or - for standard input.")
    private String file = "";

    @Option(
            names = "--prune",
            description = "Delete the syncs and connections that are not in the file. Targets keep their rows.")
    private boolean prune;

    @Option(
            names = "--reload",
            description = "Let a sync forget its position and load again, if its change needs that.")
    private boolean reload;

    @Mixin
    private ServiceOptions service = new ServiceOptions();

    @Override
    ExitCode run(Output output) {
        Definitions wanted = Definitions.read(file, System.getenv());
        Api api = service.open(null);
        List<Change> changes = Change.between(api, wanted, prune);
        output.result().putArray("changes");
        new Applier(api, reload, (change, answer) -> {
                    change.print(output);
                    for (JsonNode warning : answer.path("warnings")) {
                        output.note("%s: %s", change.subject(), SyncWatch.describe(warning));
                    }
                })
                .apply(changes);
        changes.stream().filter(change -> !change.changesAnything()).forEach(change -> change.print(output));
        if (changes.stream().noneMatch(Change::changesAnything)) {
            output.line("No changes.");
        }
        return ExitCode.OK;
    }
}
