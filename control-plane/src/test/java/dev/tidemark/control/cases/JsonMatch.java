package dev.tidemark.control.cases;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Partial JSON documents, as the cases write them. */
final class JsonMatch {
    private JsonMatch() {}

    /** Applies a merge patch, in which null removes a field. */
    static ObjectNode merge(ObjectNode base, JsonNode patch) {
        for (var field : patch.properties()) {
            if (field.getValue().isNull()) {
                base.remove(field.getKey());
            } else if (field.getValue().isObject()) {
                merge(base.withObjectProperty(field.getKey()), field.getValue());
            } else {
                base.set(field.getKey(), field.getValue());
            }
        }
        return base;
    }

    /** Other fields may be there too. {@code {"atLeast": 3}} stands for any number from 3 up. */
    static void assertHas(JsonNode found, JsonNode wanted, String path) {
        if (wanted.isNumber() || wanted.has("atLeast")) {
            assertThat(found.isNumber()).as("%s is a number: %s", path, found).isTrue();
            if (wanted.isNumber()) {
                assertThat(found.decimalValue()).as(path).isEqualByComparingTo(wanted.decimalValue());
            } else {
                assertThat(found.decimalValue())
                        .as(path)
                        .isGreaterThanOrEqualTo(wanted.get("atLeast").decimalValue());
            }
        } else if (wanted.isArray() && wanted.size() == found.size() && found.isArray()) {
            IntStream.range(0, wanted.size()).forEach(at -> assertHas(found.get(at), wanted.get(at), path + "." + at));
        } else if (wanted.isObject()) {
            wanted.properties()
                    .forEach(field ->
                            assertHas(found.path(field.getKey()), field.getValue(), path + "." + field.getKey()));
        } else {
            assertThat(found.toString()).as(path).isEqualTo(wanted.toString());
        }
    }
}
