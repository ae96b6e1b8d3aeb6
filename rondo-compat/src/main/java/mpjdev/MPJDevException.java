package mpjdev;

/** Lets programs that throw or catch it compile. Rondo never throws it. */
public class MPJDevException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Makes an exception. */
    public MPJDevException() {}

    /**
     * Makes an exception.
     *
     * @param message what went wrong
     */
    public MPJDevException(String message) {
        super(message);
    }

    /**
     * Makes an exception.
     *
     * @param cause what led to it
     */
    public MPJDevException(Throwable cause) {
        super(cause);
    }
}
