package dev.tidemark.control.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Results go to standard output, as lines or as one JSON object. All else goes to standard error. */
@SuppressWarnings("AnnotateFormatMethod") // Its annotation would be one more library.
final class Output {
    private final PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    private final PrintWriter err = new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    private final ObjectNode result = JsonNodeFactory.instance.objectNode();
    private final boolean json;
    private volatile boolean silenced;

    Output(boolean json) {
        this.json = json;
    }

    /** What {@code --json} prints at the end, whether the command has failed or not. */
    ObjectNode result() {
        return result;
    }

    /** One line of the result for people. */
    void line(String format, Object... values) {
        text(printable(format.formatted(values)) + "\n");
    }

    void text(String asItIs) {
        if (!json && !silenced) {
            out.print(asItIs);
            out.flush();
        }
    }

    void note(String format, Object... values) {
        draw(printable(format.formatted(values)) + "\n");
    }

    /** For text that moves a terminal's cursor. */
    void draw(String asItIs) {
        if (!silenced) {
            err.print(asItIs);
            err.flush();
        }
    }

    /** The errors that follow an interruption are only its effects. */
    void lastNote(String note) {
        note("%s", note);
        silenced = true;
    }

    int end(ExitCode code) {
        if (json && !silenced) {
            out.println(result.toPrettyString());
        }
        if (out.checkError()) {
            note("The output could not be written.");
            return code == ExitCode.OK ? ExitCode.ERROR.number : code.number;
        }
        return code.number;
    }

    int end(Failure failure) {
        result.set("error", describe(failure));
        report(failure);
        return end(failure.code());
    }

    void report(Failure failure) {
        note("%s", failure.getMessage());
        if (!failure.mend().isEmpty()) {
            note("%s", failure.mend());
        }
    }

    static ObjectNode describe(Failure failure) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("code", failure.code().name())
                .put("message", failure.getMessage())
                .put("mend", failure.mend());
    }

    /** Names and messages from a database must not steer a terminal, or pass for lines of their own. */
    private static String printable(String text) {
        return text.replaceAll("\\p{Cc}+", " ");
    }
}
