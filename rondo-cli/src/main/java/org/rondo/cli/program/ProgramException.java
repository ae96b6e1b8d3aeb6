package org.rondo.cli.program;

/** A program cannot be run. The message is complete, and written for the user. */
public final class ProgramException extends Exception {
    private static final long serialVersionUID = 1;

    private final int status;

    private ProgramException(String message, int status) {
        super(message);
        this.status = status;
    }

    /** The command line names nothing that can be run. */
    static ProgramException usage(String message) {
        return new ProgramException("rondo: " + message, 2);
    }

    static ProgramException compilation(String diagnostics) {
        return new ProgramException(diagnostics.stripTrailing(), 1);
    }

    /** The command's exit status. */
    public int status() {
        return status;
    }
}
