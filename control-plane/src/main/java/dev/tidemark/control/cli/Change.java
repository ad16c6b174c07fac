package dev.tidemark.control.cli;

import dev.tidemark.control.web.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * How one connection or sync of a service differs from a file.
 *
 * @param definition as in the file
 * @param diff as the service has judged it
 */
record Change(Kind kind, String name, Action action, JsonNode definition, JsonNode diff) {

    enum Kind {
        CONNECTION,
        SYNC;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }

        String path(String name) {
            return "/" + word() + "s/" + name;
        }
    }

    enum Action {
        CREATE,
        CHANGE,
        DELETE,
        NONE,
        /** It is not in the file, and stays. */
        KEEP
    }

    /**
     * Changes nothing. The service checks every entry here, as far as it can without its databases.
     *
     * @param prune whether what is not in the file is to be deleted
     */
    static List<Change> between(Api api, Definitions file, boolean prune) {
        List<Change> changes = new ArrayList<>(of(api, Kind.CONNECTION, file.connections(), prune));
        changes.addAll(of(api, Kind.SYNC, file.syncs(), prune));
        if (prune) {
            // A file may rely on a connection that is managed elsewhere.
            Set<String> used = file.syncs().stream()
                    .flatMap(sync -> List.of("/source/connection", "/source/connections", "/target/connection").stream()
                            .map(sync::at))
                    .flatMap(names -> names.isArray() ? names.valueStream() : List.of(names).stream())
                    .filter(JsonNode::isString)
                    .map(name -> Names.lookup(name.stringValue()))
                    .collect(Collectors.toSet());
            changes.replaceAll(
                    change -> change.is(Kind.CONNECTION, Action.DELETE) && used.contains(Names.lookup(change.name))
                            ? absent(Kind.CONNECTION, change.name, Action.KEEP)
                            : change);
        }
        return changes;
    }

    private static List<Change> of(Api api, Kind kind, List<ObjectNode> entries, boolean prune) {
        List<Change> changes = new ArrayList<>();
        List<String> others = new ArrayList<>(api.get("/" + kind.word() + "s")
                .valueStream()
                .map(Definitions::nameOf)
                .toList());
        for (ObjectNode entry : entries) {
            String name = Definitions.nameOf(entry);
            others.removeIf(name::equalsIgnoreCase);
            try {
                JsonNode diff = api.post(kind.path(name) + "/diff", entry);
                changes.add(new Change(
                        kind, name, Action.valueOf(diff.path("action").asString()), entry, diff));
            } catch (Failure refused) {
                throw refused.about(kind.word() + " " + name);
            }
        }
        others.forEach(name -> changes.add(absent(kind, name, prune ? Action.DELETE : Action.KEEP)));
        return changes;
    }

    private static Change absent(Kind kind, String name, Action action) {
        return new Change(kind, name, action, MissingNode.getInstance(), MissingNode.getInstance());
    }

    boolean is(Kind ofKind, Action... actions) {
        return kind == ofKind && List.of(actions).contains(action);
    }

    boolean changesAnything() {
        return action != Action.NONE && action != Action.KEEP;
    }

    boolean changes(String field) {
        return diff.path("changes")
                .valueStream()
                .anyMatch(one -> one.path("field").asString().equals(field));
    }

    boolean needsReload() {
        return diff.hasNonNull("reloadBecause");
    }

    String subject() {
        return kind.word() + " " + name;
    }

    String path() {
        return kind.path(name);
    }

    void print(Output output) {
        ObjectNode entry = output.result().withArrayProperty("changes").addObject();
        entry.put("kind", kind.word()).put("name", name).put("action", action.name());
        diff.path("changes").forEach(entry.putArray("fields")::add);
        entry.put("reloadBecause", needsReload() ? diff.path("reloadBecause").asString() : null);
        switch (action) {
            case CREATE -> output.line("+ %s", subject());
            case CHANGE -> output.line("~ %s", subject());
            case DELETE -> output.line("- %s", subject());
            case KEEP -> output.line("  %s is not in the file, and stays", subject());
            case NONE -> {}
        }
        for (JsonNode field : diff.path("changes")) {
            boolean hidden = !field.hasNonNull("from") && !field.hasNonNull("to");
            output.line(
                    "    %s: %s",
                    field.path("field").asString(),
                    hidden ? "differs" : shown(field.path("from")) + " -> " + shown(field.path("to")));
        }
        if (needsReload()) {
            output.line("    With --reload only: %s", diff.path("reloadBecause").asString());
        }
    }

    private static String shown(JsonNode value) {
        return value.isString() ? value.stringValue() : "(not given)";
    }

    @Override
    public String toString() {
        return action + " " + subject();
    }
}
