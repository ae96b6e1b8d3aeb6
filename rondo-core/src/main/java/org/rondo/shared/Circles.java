package org.rondo.shared;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.rondo.backend.MemoryBudget;
import org.rondo.memory.Memory;

/**
 * The circles of bytes of one rank's {@link Ring}s to the others. In a large job a rank is sure only of fewer than it has
 * peers, and one that its reader has emptied passes to another ring. It makes more only while memory is plentiful.
 */
public final class Circles {
    private static final int MORE_AT_A_TIME = 32;

    private final Fabric fabric;
    private final int ranks;
    private final LongSupplier availableBytes;
    private final List<RingWriter> holders = new ArrayList<>();
    private int allowed;
    private boolean scarce;
    private int next;

    public Circles(Fabric fabric) {
        this(fabric, new FreeMemory());
    }

    Circles(Fabric fabric, LongSupplier availableBytes) {
        this.fabric = fabric;
        this.ranks = fabric.control().ranks();
        this.availableBytes = availableBytes;
        this.allowed = Ring.circles(ranks);
    }

    /** Not a lambda, whose linking would slow the start of every job. */
    private record FreeMemory() implements LongSupplier {
        @Override
        public long getAsLong() {
            return MemoryBudget.availableBytes();
        }
    }

    Fabric fabric() {
        return fabric;
    }

    /** Returns {@link Memory#EMPTY} if every circle holds bytes that are still to be read, and memory is scarce. */
    Memory take(RingWriter taker) {
        if (holders.size() < allowed) {
            holders.add(taker);
            return fabric.allocateBlock(Ring.dataBytes(ranks));
        }
        for (int tried = 0; tried < holders.size(); tried++) {
            next = (next + 1) % holders.size();
            Memory circle = holders.get(next).yieldCircle();
            if (circle.size() == 0) continue;
            holders.set(next, taker);
            return circle;
        }
        // What all ranks are sure of must still fit.
        scarce = scarce || availableBytes.getAsLong() < Ring.bytesOfJob(ranks);
        if (scarce) return Memory.EMPTY;
        allowed += MORE_AT_A_TIME;
        return take(taker);
    }
}
