package mpi;

/**
 * A call's arguments were wrong, or its message did not fit. It is unchecked, so that both dialects compile. Its code
 * never changes, so threads may share it.
 */
public class MPIException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The error's code. */
    private final int code;

    /** Makes an exception of class {@link MPI#ERR_OTHER}. */
    public MPIException() {
        code = MPI.ERR_OTHER;
    }

    /**
     * Makes an exception of class {@link MPI#ERR_OTHER}.
     *
     * @param message what went wrong
     */
    public MPIException(String message) {
        this(MPI.ERR_OTHER, message);
    }

    /**
     * Makes an exception of class {@link MPI#ERR_OTHER}.
     *
     * @param cause what led to it
     */
    public MPIException(Throwable cause) {
        super(cause);
        code = MPI.ERR_OTHER;
    }

    MPIException(int code, String message) {
        super(message);
        this.code = code;
    }

    MPIException(int code, String message, Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    /** Gives one of the core's refusals its class, and keeps its words. */
    static MPIException of(RuntimeException refusal) {
        if (refusal instanceof MPIException own) return own;
        String message = String.valueOf(refusal.getMessage());
        int code = MPI.ERR_ARG;
        if (message.startsWith("The tag")) code = MPI.ERR_TAG;
        else if (message.startsWith("The root")) code = MPI.ERR_ROOT;
        else if (message.startsWith("The destination") || message.startsWith("The source")) code = MPI.ERR_RANK;
        else if (message.startsWith("The span") || message.contains("overlap")) code = MPI.ERR_BUFFER;
        return new MPIException(code, message.replace("NO_RANK", "PROC_NULL"));
    }

    static MPIException negative(String what, int value) {
        return new MPIException(MPI.ERR_COUNT, "The " + what + " is negative: " + value);
    }

    static void checkLength(String array, int length, int needed) {
        if (length < needed) {
            throw new MPIException(
                    MPI.ERR_ARG, "The array of " + array + " has " + length + " entries, but needs " + needed);
        }
    }

    /** {@return the error's code, which is its class unless the program added it} */
    public int getErrorCode() {
        return code;
    }

    /** {@return the error's class, such as {@link MPI#ERR_RANK}} */
    public int getErrorClass() {
        return ErrorCodes.classOf(code);
    }
}
