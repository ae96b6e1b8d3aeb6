package org.rondo.shared;

import java.util.ArrayList;
import java.util.List;
import org.rondo.memory.Memory;

/**
 * The circles of bytes of one rank's {@link Ring}s to the others. In a large job there are fewer of them than peers, and
 * one that its reader has emptied passes to another ring. So they grow with the ranks, and not with their pairs.
 */
public final class Circles {
    private final Fabric fabric;
    private final List<RingWriter> holders = new ArrayList<>();
    private int next;

    public Circles(Fabric fabric) {
        this.fabric = fabric;
    }

    Fabric fabric() {
        return fabric;
    }

    /** Returns {@link Memory#EMPTY} if every circle holds bytes that are still to be read. */
    Memory take(RingWriter taker) {
        int ranks = fabric.control().ranks();
        if (holders.size() < Ring.circles(ranks)) {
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
        return Memory.EMPTY;
    }
}
