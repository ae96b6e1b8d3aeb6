package org.rondo;

import static java.util.Objects.requireNonNull;

import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;
import org.rondo.memory.Memory;

/**
 * An object that was received.
 *
 * @param <T> the type of the object
 */
public final class ObjectMessage<T> {
    private final Status status;
    private final @Nullable T value;

    ObjectMessage(Status status, @Nullable T value) {
        this.status = status;
        this.value = value;
    }

    /** The memory is the array that the mailbox made for an object, if there was one. */
    static <T> ObjectMessage<T> decode(Status status, @Nullable Memory received, Codec<T> codec) {
        if (received == null || status.source() == Team.NO_RANK) return new ObjectMessage<>(status, null);
        return new ObjectMessage<>(status, codec.decode((byte[]) requireNonNull(received.array())));
    }

    /** {@return the rank that sent it, or {@link Team#NO_RANK} if there was no message} */
    public int source() {
        return status.source();
    }

    /** {@return its tag} */
    public int tag() {
        return status.tag();
    }

    /**
     * {@return this rank's own copy of the object}
     *
     * @throws NoSuchElementException if the receive named {@link Team#NO_RANK} or was cancelled
     */
    @SuppressWarnings("NullAway") // A codec that decodes to null gets its null back.
    public T value() {
        if (source() == Team.NO_RANK) throw new NoSuchElementException("No object was received: " + status);
        return value;
    }

    @Override
    public String toString() {
        return "ObjectMessage[source " + source() + ", tag " + tag() + ", " + value + "]";
    }
}
