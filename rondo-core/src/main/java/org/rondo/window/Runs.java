package org.rondo.window;

import org.rondo.memory.Memory;

/** Where packed data lies in a region, in order: the offset and then the length of each stretch, in bytes. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record Runs(long[] bounds) {
    /** Bounds the buffer in which an owner holds data to accumulate. A multiple of every element's size. */
    static final long PIECE_BYTES = 1 << 20;

    interface Visitor {
        void visit(long offset, long packedAt, long length);
    }

    /** Long runs come in pieces. */
    void forEach(Visitor visitor) {
        long packedAt = 0;
        for (int i = 0; i < bounds.length; i += 2) {
            for (long done = 0; done < bounds[i + 1]; done += PIECE_BYTES)
                visitor.visit(bounds[i] + done, packedAt + done, Math.min(PIECE_BYTES, bounds[i + 1] - done));
            packedAt += bounds[i + 1];
        }
    }

    /** Empty memory stands for a side that the transfer does not have. */
    static Memory part(Memory packed, long at, long length) {
        return packed.size() == 0 ? packed : packed.slice(at, length);
    }
}
