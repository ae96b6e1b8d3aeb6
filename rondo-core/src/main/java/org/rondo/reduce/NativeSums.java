package org.rondo.reduce;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.rondo.simd.SegmentAdder;

/** Sums operands in native memory where they lie, in the fixed order. That takes half the time of copying them to arrays. */
final class NativeSums {
    /** The Vector API is slow for its first tenth of a second, so only a JVM that has summed this much takes it up. */
    private static final long WARM_BYTES = 256 << 20;

    /** Ranks may lose each other's updates, which only delays the change. */
    private static long summed;

    private static final class Service {
        static final @Nullable SegmentAdder ADDER = find();

        private static @Nullable SegmentAdder find() {
            for (SegmentAdder adder : ServiceLoader.load(SegmentAdder.class, SegmentAdder.class.getClassLoader())) {
                if (adder.isUsable()) return adder;
            }
            return null;
        }
    }

    // A stack of partial results, which merge as the bits of a binary counter carry.
    private final MemorySegment[] stack = new MemorySegment[Reducer.MAX_DEPTH];
    private final long[] offsets = new long[Reducer.MAX_DEPTH];

    private MemorySegment scratch = MemorySegment.NULL;

    /** Returns false, having done nothing, if the sum must be made in arrays. */
    boolean trySum(Places operands, Places targets, Carrier carrier, long bytes) {
        if (operands.count() < 2 || !operands.areNative() || !targets.areNative()) return false;
        SegmentAdder adder = isWarm(bytes) ? Service.ADDER : null;
        if (adder == null) return false;
        if (operands.count() > 2 && scratch.byteSize() == 0) {
            scratch = Arena.ofAuto().allocate((long) Reducer.MAX_DEPTH * Reducer.BLOCK_BYTES, Reducer.BLOCK_BYTES);
        }
        for (long done = 0; done < bytes; done += Reducer.BLOCK_BYTES) {
            int length = (int) Math.min(Reducer.BLOCK_BYTES, bytes - done);
            reduceToPair(adder, carrier.primitive(), operands, done, length);
            int second = Math.min(1, targets.count() - 1);
            adder.add(
                    carrier.primitive(),
                    stack[0],
                    offsets[0],
                    stack[1],
                    offsets[1],
                    targets.segment(0),
                    targets.offset(0) + done,
                    targets.segment(second),
                    targets.offset(second) + done,
                    length);
            targets.fill(2, done, targets.memory(0), targets.offset(0) + done, length);
        }
        return true;
    }

    private static boolean isWarm(long bytes) {
        return summed > WARM_BYTES || (summed += bytes) > WARM_BYTES;
    }

    /** Makes all additions of a block but the last, whose operands it leaves on the stack. */
    private void reduceToPair(SegmentAdder adder, Class<?> type, Places operands, long done, int length) {
        int depth = 0;
        for (int i = 0; i < operands.count(); i++) {
            stack[depth] = operands.segment(i);
            offsets[depth++] = operands.offset(i) + done;
            int merges = i == operands.count() - 1 ? depth - 2 : Integer.numberOfTrailingZeros(i + 1);
            for (; merges > 0; merges--) {
                int right = --depth;
                int left = right - 1;
                long at = (long) left * Reducer.BLOCK_BYTES;
                adder.add(
                        type,
                        stack[left],
                        offsets[left],
                        stack[right],
                        offsets[right],
                        scratch,
                        at,
                        scratch,
                        at,
                        length);
                stack[left] = scratch;
                offsets[left] = at;
            }
        }
    }
}
