package dev.tidemark.control.sync;

import dev.tidemark.control.run.Runs;
import dev.tidemark.control.sync.Planner.Current;
import dev.tidemark.control.web.Diff;
import dev.tidemark.control.web.Problem;
import dev.tidemark.core.fault.FaultException;
import dev.tidemark.core.fault.Refusal;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** Serves those who keep syncs in files: what to write into one, and how one differs from the service. */
@RestController
@Tag(name = SyncController.TAG, description = SyncController.TAG_DESCRIPTION)
class DefinitionController {
    private final Syncs syncs;
    private final Planners planners;
    private final Runs runs;

    DefinitionController(Syncs syncs, Planners planners, Runs runs) {
        this.syncs = syncs;
        this.planners = planners;
        this.runs = runs;
    }

    @GetMapping("/syncs/{id}/definition")
    @Operation(
            summary = "Show a sync as it was asked for",
            description = "Without defaults, and without what was chosen for it.")
    @ApiResponse(
            responseCode = "200",
            description = "OK",
            content = @Content(mediaType = "application/json", schema = @Schema(implementation = SyncRequest.class)))
    JsonNode getDefinition(@PathVariable String id) {
        return DefinitionJson.shortest(syncs.stored(id).registration().asked());
    }

    @PostMapping("/syncs/{id}/diff")
    @Operation(summary = "Show what `PUT` would change of a sync", description = "Changes nothing.")
    Diff diffSync(@PathVariable String id, @RequestBody SyncRequest request) {
        Definition given = Definition.of(request);
        StoredSync sync = syncs.find(id).orElse(null);
        if (sync == null) {
            return Diff.CREATE;
        }
        Registration before = sync.registration();
        Definition asked = given.succeeding(before.changeable());
        Definition chosen = before.chosen();
        // A request that spells out what was chosen changes none of it.
        Definition stored =
                asked.hasTablesOf(chosen) ? before.asked().between(chosen.source(), chosen.target()) : before.asked();
        Diff diff = Diff.of(Diff.between(DefinitionJson.whole(stored), DefinitionJson.whole(asked)));
        return diff.changes().isEmpty() || before.hasTablesOf(asked)
                ? diff
                : new Diff(diff.action(), diff.changes(), whyReload(sync, asked));
    }

    private @Nullable String whyReload(StoredSync sync, Definition asked) {
        try {
            planners.of(asked).change(new Current(sync.id(), sync.registration(), runs.plan(sync.id())), asked);
            return null;
        } catch (Problem problem) {
            return problem.answer().status() == HttpStatus.CONFLICT.value() ? problem.getMessage() : null;
        } catch (Refusal | FaultException undecided) {
            // A connection that the sync needs may be created or mended before the PUT.
            return null;
        }
    }
}
