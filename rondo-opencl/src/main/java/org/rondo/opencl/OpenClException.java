package org.rondo.opencl;

/**
 * There is no device to open, or the driver has failed. The message names the driver's status code, if it gave one.
 * Threads may share it.
 */
public class OpenClException extends RuntimeException {
    private static final long serialVersionUID = 1;

    OpenClException(String message) {
        super(message);
    }

    OpenClException(String message, Throwable cause) {
        super(message, cause);
    }
}
