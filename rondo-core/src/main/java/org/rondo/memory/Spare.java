package org.rondo.memory;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A buffer for a temporary copy, so that a call can overwrite its own input. It is reused unless it is large. */
public final class Spare {
    private static final long MAX_KEPT_BYTES = 4 << 20;

    /** Views of the buffer by their size modulo a prime, so that a loop over a few sizes allocates nothing. */
    private final @Nullable Memory[] views = new Memory[61];

    private Memory buffer = Memory.EMPTY;

    /** The copy is valid until the next one is made. */
    public Memory copyOf(Memory source) {
        long bytes = source.size();
        Memory copy = bytes > MAX_KEPT_BYTES ? Memory.zeros(bytes) : view(bytes);
        Memory.copy(source, 0, copy, 0, bytes);
        return copy;
    }

    private Memory view(long bytes) {
        if (buffer.size() < bytes) {
            buffer = Memory.zeros(bytes);
            Arrays.fill(views, null);
        }
        int slot = (int) (bytes % views.length);
        Memory view = views[slot];
        if (view == null || view.size() != bytes) {
            view = buffer.slice(0, bytes);
            views[slot] = view;
        }
        return view;
    }
}
