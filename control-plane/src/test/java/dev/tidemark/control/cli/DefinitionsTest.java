package dev.tidemark.control.cli;

import static dev.tidemark.control.Shop.json;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import tools.jackson.databind.node.ObjectNode;

class DefinitionsTest {
    private static final String ODD = "a\"b', c: {d} #\n$1\\ ${OTHER} %zz@/:";
    private static final Map<String, String> VARIABLES =
            Map.of("ODD", ODD, "EMPTY", "", "URL", "postgres://w:p%40ss@dw/dw");
    private static final String FILE = """
            connections:
              - name: shop
                password: ${ODD}
            syncs:
              - {name: orders, source: {where: "a = '$${ODD}' AND b LIKE '.*$'"}, parallelism: "${EMPTY:-4}"}
            """;

    @Test
    void aVariableStaysTextWhateverItHolds() {
        Definitions file = parse(FILE);

        assertThat(file.connections().get(0).path("password").asString()).isEqualTo(ODD);
        assertThat(file.syncs().get(0).at("/source/where").asString()).isEqualTo("a = '${ODD}' AND b LIKE '.*$'");
        assertThat(file.syncs().get(0).path("parallelism").asString()).isEqualTo("4");
    }

    @Test
    void aFileMeansTheSameHoweverItIsSaved() {
        for (byte[] saved : List.of(
                ("\uFEFF" + FILE).getBytes(UTF_8),
                FILE.replace("\n", "  \r\n").getBytes(UTF_8),
                FILE.replace("name: shop", "name: ' shop '").getBytes(UTF_8),
                ("---\nx-unused: &anchor 1\n" + FILE + "---\n").getBytes(UTF_8),
                FILE.getBytes(UTF_16))) {
            assertThat(Definitions.parse(saved, VARIABLES)).isEqualTo(parse(FILE));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            syncs: [{name: a, x: "${ONE}", y: ["${TWO}"]}]    | The variables ONE, TWO are not set.
            connections: [{name: a, password: "se${cret"}]    | connections[0].password holds a ${ that starts no variable.
            connections: [{name: a, password: ${cret}}]       | The file is not valid YAML at line 1
            sync: []                                          | There is no section 'sync'.
            syncs: {name: a}                                  | syncs is not a list.
            syncs: [{name: a}, {source: {}}]                  | Entry 2 of syncs has no name.
            syncs: [{name: a}, {name: A}]                     | Two syncs are named A.
            syncs: [{name: ../a}]                             | '../a' cannot be a name.
            syncs: [{name: a, name: b}]                       | 'syncs.name' is given twice.
            syncs: [[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]       | The file nests more than 16 levels deep.
            ``                                                | The file holds neither connections nor syncs.
            """)
    void aWrongFileIsRefusedWithItsCause(String file, String cause) {
        assertThatThrownBy(() -> parse(file))
                .isInstanceOf(Failure.class)
                .hasMessageStartingWith(cause)
                .hasMessageNotContaining("cret");
    }

    @Test
    void aFileThatIsOrBecomesTooLargeIsRefused() {
        var bomb = new StringBuilder("x-0: &a0 [some, words, that, are, repeated]\n");
        for (int level = 1; level < 40; level++) {
            bomb.append("x-%1$d: &a%1$d [*a%2$d, *a%2$d]\n".formatted(level, level - 1));
        }

        assertThatThrownBy(() -> parse(bomb.toString())).hasMessageContaining("expands to more than");
        assertThatThrownBy(() -> parse("#".repeat((1 << 20) + 1))).hasMessageContaining("larger than");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ODD,
                "$${A}",
                "null",
                "~",
                "007",
                " a ",
                "*",
                "a: b",
                "'",
                "!x",
                "Zoë\t😀",
                "a\r\nb\n",
                "- a",
                "a #b"
            })
    void whatIsExportedReadsBackTheSame(String value) {
        ObjectNode sync = json("{name: 'a'}");
        sync.putObject("overrides").putObject(value).put("where", value).putNull("key");
        ObjectNode file = json("{}");
        file.putArray("syncs").add(sync);

        assertThat(parse(ExportCommand.yaml(Variables.escaped(file))).syncs()).containsExactly(sync);
    }

    @Test
    void theAccountOfAUrlBecomesFieldsOfItsOwn() {
        assertThat(ofUrls("--from", " MySQL://reader:${ODD}@db:3307/shop?sslMode=REQUIRED", "--to", "${URL}")
                        .connections())
                .containsExactly(
                        json("{name: 'source', username: 'reader', url: 'jdbc:mysql://db:3307/shop?sslMode=REQUIRED'}")
                                .put("password", ODD),
                        json("{name: 'target', username: 'w', password: 'p@ss', url: 'jdbc:postgresql://dw/dw'}"));
        assertThat(ofUrls("--from", "jdbc:mariadb://r:a@b/c+d?@db/shop", "--to", "file:out")
                        .connections())
                .containsExactly(
                        json("{name: 'source', username: 'r', password: 'a@b/c+d?', url: 'jdbc:mariadb://db/shop'}"),
                        json("{name: 'target', url: 'file:out'}"));
    }

    @Test
    void eachNamedTableGetsASyncOfItsOwn() {
        Definitions named = ofUrls(
                "--from=mysql://db/a", "--to=mysql://db/b", "--table=t", "--table=T", "--table=a b", "--table=t");

        assertThat(named.syncs())
                .extracting(sync -> Definitions.nameOf(sync) + "="
                        + sync.at("/source/table").asString())
                .containsExactly("t=t", "table-2=T", "table-3=a b");
    }

    private static Definitions ofUrls(String... arguments) {
        return CommandLine.populateCommand(new CopyUrls(), arguments).definitions(VARIABLES);
    }

    private static Definitions parse(String file) {
        return Definitions.parse(file.getBytes(UTF_8), VARIABLES);
    }
}
