package org.rondo.opencl;

/** A program did not compile. The message includes the compiler's log. Threads may share it. */
public final class BuildException extends OpenClException {
    private static final long serialVersionUID = 1;

    /** What the compiler said. */
    private final String log;

    BuildException(String summary, String log) {
        super(log.isEmpty() ? summary : summary + "\n" + log);
        this.log = log;
    }

    /** {@return the compiler's log} */
    public String log() {
        return log;
    }
}
