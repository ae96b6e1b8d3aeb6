package org.rondo.shm;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.rondo.memory.Memory;
import org.rondo.memory.MemoryBudget;

/**
 * The payload buffers of one rank's {@link Ring}s to the others. In a large job a rank is sure only of fewer than it has
 * peers, and one that its reader has emptied passes to another ring. It makes more only while memory is plentiful.
 */
public final class PayloadBuffers {
    private static final int MORE_AT_A_TIME = 32;

    private final LocalMemory local;
    private final int ranks;
    private final LongSupplier availableBytes;
    private final List<Ring.Writer> holders = new ArrayList<>();
    private int allowed;
    private boolean scarce;
    private int next;

    public PayloadBuffers(LocalMemory local) {
        this(local, new FreeMemory());
    }

    PayloadBuffers(LocalMemory local, LongSupplier availableBytes) {
        this.local = local;
        this.ranks = local.control().ranks();
        this.availableBytes = availableBytes;
        this.allowed = Ring.buffers(ranks);
    }

    /** Not a lambda, whose linking would slow the start of every job. */
    private record FreeMemory() implements LongSupplier {
        @Override
        public long getAsLong() {
            return MemoryBudget.availableBytes();
        }
    }

    LocalMemory local() {
        return local;
    }

    /** Returns {@link Memory#EMPTY} if every buffer holds bytes that are still to be read, and memory is scarce. */
    Memory take(Ring.Writer taker) {
        if (holders.size() < allowed) {
            holders.add(taker);
            return local.allocateBlock(Ring.dataBytes(ranks));
        }
        for (int tried = 0; tried < holders.size(); tried++) {
            next = (next + 1) % holders.size();
            Memory buffer = holders.get(next).yieldBuffer();
            if (buffer.size() == 0) continue;
            holders.set(next, taker);
            return buffer;
        }
        // What all ranks are sure of must still fit.
        scarce = scarce || availableBytes.getAsLong() < Ring.bytesOfJob(ranks);
        if (scarce) return Memory.EMPTY;
        allowed += MORE_AT_A_TIME;
        return take(taker);
    }
}
