package dev.tidemark.control.cli;

/** How a command ended. Scripts rely on the numbers. */
enum ExitCode {
    OK(0, "Done"),
    // Also Java's own, when it cannot run the jar. So it stands for no result.
    ERROR(1, "An unexpected error"),
    INVALID(2, "The arguments or the file are wrong"),
    DIFFERS(3, "diff or verify found differences"),
    REFUSED(4, "The service or a database refused"),
    UNREACHABLE(5, "The service does not answer, or does not take the token"),
    STUCK(6, "A sync has failed, is paused or needs a person"),
    TIMEOUT(7, "The time ran out"),
    INCOMPLETE(8, "The rows are equal, but a constraint, index or sequence failed");

    final int number;
    final String meaning;

    ExitCode(int number, String meaning) {
        this.number = number;
        this.meaning = meaning;
    }
}
