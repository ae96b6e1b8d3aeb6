package org.rondo.reduce;

import java.util.function.BiFunction;
import org.rondo.memory.Memory;

/** Feeds a user's function one item at a time, in copies, so that it cannot damage an operand. */
public final class ItemKernel extends Kernel {
    private final BiFunction<Memory, Memory, Runnable> combiner;
    private final int itemBytes;

    /** From two buffers, {@code combiner} makes what combines their items into the second. */
    public ItemKernel(int itemBytes, BiFunction<Memory, Memory, Runnable> combiner) {
        super(Carrier.BYTE);
        this.combiner = combiner;
        this.itemBytes = itemBytes;
    }

    @Override
    protected void combine(Object left, Object right, Object out, int from, int to) {
        Memory lefts = Memory.of(left);
        Memory rights = Memory.of(right);
        Memory results = Memory.of(out);
        Memory leftItem = Memory.zeros(itemBytes);
        Memory rightItem = Memory.zeros(itemBytes);
        Runnable combineItems = combiner.apply(leftItem, rightItem);
        for (int at = from; at < to; at += itemBytes) {
            Memory.copy(lefts, at, leftItem, 0, itemBytes);
            Memory.copy(rights, at, rightItem, 0, itemBytes);
            combineItems.run();
            Memory.copy(rightItem, 0, results, at, itemBytes);
        }
    }
}
