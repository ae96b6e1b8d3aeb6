package mpjbuf;

/** A {@link Buffer} was used out of turn, or for items that it does not have. It is unchecked. */
public class BufferException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Makes an exception. */
    public BufferException() {}

    /**
     * Makes an exception.
     *
     * @param message what went wrong
     */
    public BufferException(String message) {
        super(message);
    }

    /**
     * Makes an exception.
     *
     * @param message what went wrong
     * @param cause what led to it
     */
    public BufferException(String message, Throwable cause) {
        super(message, cause);
    }
}
