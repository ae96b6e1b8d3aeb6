package org.rondo.window;

import org.rondo.memory.Memory;
import org.rondo.reduce.Builtin;
import org.rondo.reduce.Operator;
import org.rondo.reduce.Reducer;

/** Combines data into a region, for one rank. Offsets are in bytes. */
final class Accumulator {
    /** Few enough elements that another rank rarely changes one between its read and its exchange. */
    private static final int BLOCK_BYTES = 1024;

    private static final int SUM = new Operator(Builtin.SUM).code();

    private final Reducer reducer = new Reducer();
    private final Memory before = Memory.zeros(BLOCK_BYTES);
    private final Memory after = Memory.zeros(BLOCK_BYTES);

    /** The caller makes sure that nobody else accumulates meanwhile. */
    void applyAlone(Region region, long offset, Operator operator, Memory data) {
        reducer.addOperand(region.data, offset);
        reducer.addOperand(data, 0);
        reducer.addTarget(region.data, offset);
        reducer.reduce(operator, region.type, data.size());
    }

    /** For elements that other ranks may be changing through atomic instructions, which no lock keeps out. */
    void applyAtomically(Region region, long offset, Operator operator, Memory data) {
        int width = region.type.bytes();
        if (operator.code() == SUM) {
            for (long at = 0; at < data.size(); at += width) region.fetchAndAdd(offset + at, data.getBits(at, width));
            return;
        }
        for (long done = 0; done < data.size(); ) {
            int length = (int) Math.min(BLOCK_BYTES, data.size() - done);
            Memory.copy(region.data, offset + done, before, 0, length);
            reducer.addOperand(before, 0);
            reducer.addOperand(data, done);
            reducer.addTarget(after, 0);
            reducer.reduce(operator, region.type, length);
            done += commit(region, offset + done, length);
        }
    }

    /** Stores results up to the first element that has changed since it was read, and returns their bytes. */
    private int commit(Region region, long offset, int length) {
        int width = region.type.bytes();
        for (int at = 0; at < length; at += width) {
            long old = before.getBits(at, width);
            if (region.compareAndExchange(offset + at, old, after.getBits(at, width)) != old) return at;
        }
        return length;
    }
}
