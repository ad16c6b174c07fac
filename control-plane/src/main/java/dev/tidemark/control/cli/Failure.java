package dev.tidemark.control.cli;

/** Ends a command. Neither the message nor the mend holds a secret. */
final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ExitCode code;
    private final String mend;
    private final int status;

    /** @param mend what to do about it, or nothing */
    Failure(ExitCode code, String message, String mend) {
        this(code, message, mend, 0);
    }

    /** @param status that of the service's answer */
    Failure(ExitCode code, String message, String mend, int status) {
        super(message);
        this.code = code;
        this.mend = mend;
        this.status = status;
    }

    static Failure invalid(String message, String mend) {
        return new Failure(ExitCode.INVALID, message, mend);
    }

    Failure about(String subject) {
        return new Failure(code, subject + ": " + getMessage(), mend, status);
    }

    Failure mendedBy(String other) {
        return new Failure(code, getMessage(), other, status);
    }

    boolean isConflict() {
        return status == 409;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }

    ExitCode code() {
        return code;
    }

    String mend() {
        return mend;
    }
}
