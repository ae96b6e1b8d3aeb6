package org.rondo.window;

import static java.util.Objects.requireNonNull;

import org.rondo.memory.Memory;
import org.rondo.reduce.Builtin;
import org.rondo.reduce.Operator;
import org.rondo.reduce.Reducer;
import org.rondo.window.Update.Kind;

/**
 * Carries out {@link Update}s of a region, for one rank. Offsets are in bytes. The elements as they were go to
 * {@code previous}, unless that is empty.
 */
final class Accumulator {
    /** Few enough elements that another rank rarely changes one between its read and its exchange. */
    private static final int BLOCK_BYTES = 1024;

    private static final int SUM = new Operator(Builtin.SUM).code();

    private final Reducer reducer = new Reducer();
    private final Memory before = Memory.zeros(BLOCK_BYTES);
    private final Memory after = Memory.zeros(BLOCK_BYTES);

    /** The caller makes sure that nobody else accumulates meanwhile. */
    void applyAlone(Region region, long offset, Update update, Memory data, Memory previous) {
        Memory.copy(region.data, offset, previous, 0, previous.size());
        switch (update.kind()) {
            case COMBINE -> {
                reducer.addOperand(region.data, offset);
                reducer.addOperand(data, 0);
                reducer.addTarget(region.data, offset);
                reducer.reduce(requireNonNull(update.operator()), update.type(), data.size());
            }
            case REPLACE -> Memory.copy(data, 0, region.data, offset, data.size());
            case COMPARE_AND_EXCHANGE -> {
                if (startsWith(data, previous))
                    Memory.copy(data, previous.size(), region.data, offset, previous.size());
            }
            case READ -> {}
        }
    }

    private static boolean startsWith(Memory whole, Memory start) {
        for (long at = 0; at < start.size(); at++) {
            if (whole.getBits(at, 1) != start.getBits(at, 1)) return false;
        }
        return true;
    }

    /** For elements that other ranks may be changing through atomic instructions, which no lock keeps out. */
    void applyAtomically(Region region, long offset, Update update, Memory data, Memory previous) {
        int width = update.type().bytes();
        Operator operator = update.operator();
        if (update.kind() == Kind.COMPARE_AND_EXCHANGE) {
            long expected = data.getBits(0, width);
            previous.setBits(0, width, region.compareAndExchange(offset, width, expected, data.getBits(width, width)));
        } else if (operator != null && operator.code() == SUM) {
            for (long at = 0; at < data.size(); at += width) {
                long old = region.fetchAndAdd(offset + at, width, data.getBits(at, width));
                if (previous.size() > 0) previous.setBits(at, width, old);
            }
        } else {
            long bytes = Math.max(data.size(), previous.size());
            for (long done = 0; done < bytes; ) {
                int length = (int) Math.min(BLOCK_BYTES, bytes - done);
                Memory.copy(region.data, offset + done, before, 0, length);
                prepare(update, data, done, length);
                length = commit(region, offset + done, width, length);
                if (previous.size() > 0) Memory.copy(before, 0, previous, done, length);
                done += length;
            }
        }
    }

    /** Finds the new values of a block. A read stores the old ones, which proves that no element was torn. */
    private void prepare(Update update, Memory data, long done, int length) {
        if (update.kind() == Kind.READ) {
            Memory.copy(before, 0, after, 0, length);
        } else if (update.kind() == Kind.REPLACE) {
            Memory.copy(data, done, after, 0, length);
        } else {
            reducer.addOperand(before, 0);
            reducer.addOperand(data, done);
            reducer.addTarget(after, 0);
            reducer.reduce(requireNonNull(update.operator()), update.type(), length);
        }
    }

    /** Stores results up to the first element that has changed since it was read, and returns their bytes. */
    private int commit(Region region, long offset, int width, int length) {
        for (int at = 0; at < length; at += width) {
            long old = before.getBits(at, width);
            if (region.compareAndExchange(offset + at, width, old, after.getBits(at, width)) != old) return at;
        }
        return length;
    }
}
