package org.rondo.memory;

/** A buffer for a temporary copy, so that a call can overwrite its own input. It is reused unless it is large. */
public final class Spare {
    private static final long MAX_KEPT_BYTES = 4 << 20;

    private Memory buffer = Memory.EMPTY;
    private Memory view = Memory.EMPTY;

    /** The copy is valid until the next one is made. */
    public Memory copyOf(Memory source) {
        long bytes = source.size();
        Memory copy;
        if (bytes > MAX_KEPT_BYTES) {
            copy = Memory.zeros(bytes);
        } else {
            if (buffer.size() < bytes) buffer = Memory.zeros(bytes);
            if (view.size() != bytes) view = buffer.slice(0, bytes);
            copy = view;
        }
        Memory.copy(source, 0, copy, 0, bytes);
        return copy;
    }
}
