package org.rondo.reduce;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.rondo.memory.Memory;

/**
 * Combines any number of operands in the order of the {@link ReductionTree}.
 * It works in blocks that stay in the first-level cache, and reads all operands of a block before it
 * writes the block, so a target may be an operand. One rank owns it; it allocates nothing once warm.
 */
public final class Reducer {
    /** Two operands' blocks and the streams passing through fit a 32 KiB cache. */
    static final int BLOCK_BYTES = 8192;

    static final int MAX_DEPTH = Integer.SIZE;

    private final Places operands = new Places();
    private final Places targets = new Places();
    private final NativeSums nativeSums = new NativeSums();
    private final @Nullable Memory[] scratch = new Memory[Carrier.values().length * MAX_DEPTH];

    /** Adds the next operand, in rank order. */
    public void addOperand(Memory memory, long offset) {
        operands.add(memory, offset);
    }

    public void addTarget(Memory memory, long offset) {
        targets.add(memory, offset);
    }

    /** Writes the result to every target, then forgets the operands and targets. */
    public void reduce(Operator operator, Element type, long bytes) {
        try {
            Kernel kernel = operator.kernel(type);
            if (bytes >= BLOCK_BYTES
                    && kernel.isWideSum()
                    && nativeSums.trySum(operands, targets, kernel.carrier(), bytes)) return;
            int item = operator.width() * type.bytes();
            int block = operator.width() == 1 ? BLOCK_BYTES : Math.max(item, BLOCK_BYTES / item * item);
            long direct = commonArrayOffset(kernel.carrier());
            for (long done = 0; done < bytes; done += block) {
                int length = (int) Math.min(block, bytes - done);
                if (direct >= 0) combineInArrays(kernel, direct, done, length);
                else combineInScratch(kernel, operator.normalises(), done, length);
            }
        } finally {
            operands.clear();
            targets.clear();
        }
    }

    /** Two operands and a target at one index of suitable arrays need no scratch. Returns -1 otherwise. */
    private long commonArrayOffset(Carrier carrier) {
        if (operands.count() != 2) return -1;
        long offset = targets.arrayOffset(0, carrier);
        return offset == operands.arrayOffset(0, carrier)
                        && offset == operands.arrayOffset(1, carrier)
                        && carrier.isAligned(offset)
                ? offset
                : -1;
    }

    private void combineInArrays(Kernel kernel, long arrayOffset, long done, int length) {
        int from = kernel.carrier().index(arrayOffset + done);
        int to = from + kernel.carrier().index(length);
        boolean both = targets.count() > 1 && targets.arrayOffset(1, kernel.carrier()) == arrayOffset;
        if (both)
            kernel.combineToBoth(operands.array(0), operands.array(1), targets.array(0), targets.array(1), from, to);
        else kernel.combine(operands.array(0), operands.array(1), targets.array(0), from, to);
        targets.fill(both ? 2 : 1, done, targets.memory(0), targets.offset(0) + done, length);
    }

    /** Keeps a stack of partial results, which merge as the bits of a binary counter carry. */
    private void combineInScratch(Kernel kernel, boolean normalises, long done, int length) {
        Carrier carrier = kernel.carrier();
        int depth = 0;
        for (int i = 0; i < operands.count(); i++) {
            Memory.copy(operands.memory(i), operands.offset(i) + done, scratch(carrier, depth++, length), 0, length);
            int merges = ReductionTree.mergesAfter(i, operands.count());
            for (; merges > 0; merges--, depth--) combine(kernel, depth - 2, depth - 1, length);
        }
        if (operands.count() == 1 && normalises) combine(kernel, 0, 0, length);
        targets.fill(0, done, scratch(carrier, 0, length), 0, length);
    }

    private void combine(Kernel kernel, int leftAndResult, int right, int length) {
        Carrier carrier = kernel.carrier();
        Object result = requireNonNull(scratch(carrier, leftAndResult, length).array());
        Object other = requireNonNull(scratch(carrier, right, length).array());
        kernel.combine(result, other, result, 0, carrier.index(length));
    }

    @SuppressWarnings("EnumOrdinal") // A private table.
    private Memory scratch(Carrier carrier, int depth, int length) {
        int index = carrier.ordinal() * MAX_DEPTH + depth;
        Memory block = scratch[index];
        if (block == null || block.size() < length) {
            block = Memory.of(carrier.newArray(Math.max(length, BLOCK_BYTES)));
            scratch[index] = block;
        }
        return block;
    }
}
