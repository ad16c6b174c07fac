package dev.tidemark.control.cli;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Expands {@code ${NAME}} and {@code ${NAME:-default}} in values that are parsed already, so a variable stays text. */
final class Variables {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    /** The escape, a reference, or the start of something that is neither. */
    private static final Pattern REFERENCE = Pattern.compile("\\$\\$\\{|\\$\\{(?:([A-Za-z_]\\w*)(?::-([^{}]*))?})?");

    private final Map<String, String> environment;
    private final Set<String> missing = new LinkedHashSet<>();

    Variables(Map<String, String> environment) {
        this.environment = environment;
    }

    /** A copy of the tree. Call {@link #requireAll} before using it. */
    JsonNode expand(String field, JsonNode tree) {
        return mapped(field, tree, this::expand);
    }

    String expand(String field, String text) {
        return REFERENCE.matcher(text).replaceAll(reference -> Matcher.quoteReplacement(value(field, reference)));
    }

    /** Names every variable that was asked for and is not set. */
    void requireAll() {
        if (!missing.isEmpty()) {
            throw Failure.invalid(
                    (missing.size() == 1 ? "The variable %s is not set." : "The variables %s are not set.")
                            .formatted(String.join(", ", missing)),
                    "Export each to the environment, or give it a default: ${NAME:-default}.");
        }
    }

    /** A tree that expands to the one given. */
    static JsonNode escaped(JsonNode tree) {
        return mapped("", tree, (field, text) -> text.replace("${", "$${"));
    }

    private String value(String field, MatchResult reference) {
        if (reference.group().equals("$${")) {
            return "${";
        }
        String name = reference.group(1);
        if (name == null) {
            throw Failure.invalid(
                    field + " holds a ${ that starts no variable.",
                    "Write ${NAME}, or $${ for the characters themselves.");
        }
        String value = environment.get(name);
        if (reference.group(2) != null && (value == null || value.isEmpty())) {
            return reference.group(2);
        }
        if (value == null) {
            missing.add(name);
            return "";
        }
        if (value.contains("\uFFFD")) {
            throw Failure.invalid(
                    "The variable %s holds characters that the locale cannot read.".formatted(name),
                    "Set LC_ALL=C.UTF-8.");
        }
        return value;
    }

    private static JsonNode mapped(String field, JsonNode node, BinaryOperator<String> change) {
        if (node.isObject()) {
            ObjectNode copy = NODES.objectNode();
            node.forEachEntry((name, value) -> copy.set(name, mapped(field + "." + name, value, change)));
            return copy;
        }
        if (node.isArray()) {
            ArrayNode copy = NODES.arrayNode();
            node.forEach(item -> copy.add(mapped(field + "[" + copy.size() + "]", item, change)));
            return copy;
        }
        return node.isString() ? NODES.stringNode(change.apply(field, node.stringValue())) : node;
    }
}
