package dev.tidemark.control.web;

import java.io.ByteArrayInputStream;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.springframework.http.HttpStatus;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Parses a YAML body. Jackson's own reader would take an alias for the text of its name, and {@code 007} for a number.
 * Here aliases are expanded within the body's limit, and every scalar stays text until its field says otherwise.
 */
public final class YamlBody {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

    private record Anchored(JsonNode node, int size) {}

    private final Iterator<Event> events;
    private final Map<Anchor, Anchored> anchors = new HashMap<>();
    private final int mostSize;
    private int size;

    private YamlBody(byte[] body, int mostSize) {
        this.mostSize = mostSize;
        events = new Parse(LoadSettings.builder().build())
                .parseInputStream(new ByteArrayInputStream(body))
                .iterator();
    }

    static JsonNode parse(byte[] body) {
        return parse(body, Bodies.MOST_BYTES);
    }

    /** Throws a {@link Problem} if it is malformed, or expands to more than {@code mostSize} characters. */
    public static JsonNode parse(byte[] body, int mostSize) {
        try {
            return new YamlBody(body, mostSize).document();
        } catch (MarkedYamlEngineException syntax) {
            throw syntax.getProblemMark().map(YamlBody::malformed).orElseGet(() -> Bodies.malformed("YAML", 1, 1));
        } catch (YamlEngineException unreadable) {
            throw Problem.invalid(null, "The body holds bytes that YAML does not allow.", "Save it as UTF-8 text.");
        }
    }

    private JsonNode document() {
        JsonNode found = NODES.missingNode();
        while (events.hasNext()) {
            if (events.next() instanceof NodeEvent start) {
                JsonNode document = node(start, "", 1);
                if (found.isMissingNode() || found.isNull()) {
                    found = document;
                } else if (!document.isNull()) {
                    throw Problem.invalid(null, "The body holds several YAML documents.", "Give one at a time.");
                }
            }
        }
        return found;
    }

    private JsonNode node(NodeEvent event, String field, int depth) {
        if (event instanceof AliasEvent alias) {
            Anchored anchored = anchors.get(alias.getAlias());
            if (anchored == null) {
                throw malformed(event.getStartMark().orElseThrow());
            }
            grow(anchored.size());
            return anchored.node();
        }
        int before = size;
        grow(1);
        JsonNode node;
        if (event instanceof ScalarEvent scalar) {
            node = scalar(scalar);
        } else if (depth > Bodies.MOST_DEPTH) {
            throw Bodies.tooDeep();
        } else {
            node = event.getEventId() == Event.ID.MappingStart ? mapping(field, depth) : sequence(field, depth);
        }
        event.getAnchor().ifPresent(anchor -> anchors.put(anchor, new Anchored(node, size - before)));
        return node;
    }

    private JsonNode scalar(ScalarEvent scalar) {
        // An unquoted value that starts with '!' is a tag, and would otherwise be lost in silence.
        if (scalar.getTag().filter(tag -> !tag.startsWith("tag:yaml.org,2002:")).isPresent()) {
            throw malformed(scalar.getStartMark().orElseThrow());
        }
        grow(scalar.getValue().length());
        return scalar.isPlain() && NULLS.contains(scalar.getValue())
                ? NODES.nullNode()
                : NODES.stringNode(scalar.getValue());
    }

    private JsonNode mapping(String parent, int depth) {
        ObjectNode mapping = NODES.objectNode();
        while (events.next() instanceof NodeEvent key) {
            JsonNode name = node(key, parent, depth + 1);
            if (!name.isString()) {
                throw malformed(key.getStartMark().orElseThrow());
            }
            String field = parent.isEmpty() ? name.stringValue() : parent + "." + name.stringValue();
            if (mapping.replace(name.stringValue(), node((NodeEvent) events.next(), field, depth + 1)) != null) {
                throw Bodies.duplicate(field);
            }
        }
        return mapping;
    }

    private JsonNode sequence(String field, int depth) {
        ArrayNode sequence = NODES.arrayNode();
        while (events.next() instanceof NodeEvent item) {
            sequence.add(node(item, field, depth + 1));
        }
        return sequence;
    }

    private void grow(int more) {
        size += more;
        if (size > mostSize) {
            throw new Problem(
                    HttpStatus.CONTENT_TOO_LARGE,
                    null,
                    "The YAML expands to more than " + mostSize + " characters.",
                    "Write it with fewer aliases.");
        }
    }

    private static Problem malformed(Mark mark) {
        return Bodies.malformed("YAML", mark.getLine() + 1, mark.getColumn() + 1);
    }
}
