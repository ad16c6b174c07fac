package dev.tidemark.control.web;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

@Schema(description = "What a `PUT` of the same body would do.")
public record Diff(
        Action action,

        @Schema(description = "Empty unless the action is `CHANGE`.")
        List<FieldChange> changes,

        @Schema(description = "Why a sync would need `reload=true`, as far as its databases tell now.") @Nullable
        String reloadBecause) {

    public static final Diff CREATE = new Diff(Action.CREATE, List.of(), null);

    @Schema(name = "DiffAction")
    public enum Action {
        CREATE,
        CHANGE,
        NONE
    }

    @Schema(description = "A value is null where none is given. Neither is shown for a secret.")
    public record FieldChange(
            @Schema(example = "parallelism") String field,
            @Schema(example = "2") @Nullable String from,
            @Schema(example = "4") @Nullable String to) {}

    public static Diff of(List<FieldChange> changes) {
        return new Diff(changes.isEmpty() ? Action.NONE : Action.CHANGE, changes, null);
    }

    /** The fields in which two objects differ, at any depth. A list counts as one value. */
    public static List<FieldChange> between(JsonNode before, JsonNode after) {
        List<FieldChange> changes = new ArrayList<>();
        collect("", before, after, changes);
        return changes;
    }

    private static void collect(String field, JsonNode before, JsonNode after, List<FieldChange> changes) {
        if (before.isObject() && after.isObject()) {
            Set<String> names = new LinkedHashSet<>(before.propertyNames());
            names.addAll(after.propertyNames());
            for (String name : names) {
                collect(field.isEmpty() ? name : field + "." + name, before.path(name), after.path(name), changes);
            }
        } else if (!before.equals(after)) {
            changes.add(new FieldChange(field, shown(before), shown(after)));
        }
    }

    private static @Nullable String shown(JsonNode value) {
        return value.isMissingNode() ? null : value.isString() ? value.stringValue() : value.toString();
    }
}
