package org.rondo;

/** A message that was received without knowing its size. Immutable, but for the elements of its span. */
public final class Message {
    private final Status status;
    private final Span data;

    Message(Status status, Span data) {
        this.status = status;
        this.data = data;
    }

    /** {@return the rank that sent it} */
    public int source() {
        return status.source();
    }

    /** {@return its tag} */
    public int tag() {
        return status.tag();
    }

    /** {@return its elements, of the type that was sent, in a new span that is garbage-collected} */
    public Span data() {
        return data;
    }

    @Override
    public String toString() {
        return "Message[source " + source() + ", tag " + tag() + ", " + data + "]";
    }
}
