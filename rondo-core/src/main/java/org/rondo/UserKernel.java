package org.rondo;

import org.rondo.memory.Memory;
import org.rondo.reduce.Carrier;
import org.rondo.reduce.Kernel;

/** Feeds a user's operator one item at a time, in copies, so that it cannot damage an operand. */
final class UserKernel extends Kernel {
    private final Op.Combiner combiner;
    private final DataType type;
    private final int itemBytes;

    UserKernel(Op.Combiner combiner, DataType type, int width) {
        super(Carrier.BYTE);
        this.combiner = combiner;
        this.type = type;
        this.itemBytes = type.byteSize() * width;
    }

    @Override
    protected void combine(Object left, Object right, Object out, int from, int to) {
        Memory lefts = Memory.of(left);
        Memory rights = Memory.of(right);
        Memory results = Memory.of(out);
        Span leftItem = Span.zeros(type, itemBytes / type.byteSize());
        Span rightItem = Span.zeros(type, leftItem.count);
        for (int at = from; at < to; at += itemBytes) {
            Memory.copy(lefts, at, leftItem.memory, 0, itemBytes);
            Memory.copy(rights, at, rightItem.memory, 0, itemBytes);
            combiner.combine(leftItem, rightItem);
            Memory.copy(rightItem.memory, 0, results, at, itemBytes);
        }
    }
}
