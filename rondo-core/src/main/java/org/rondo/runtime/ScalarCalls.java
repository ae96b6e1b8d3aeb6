package org.rondo.runtime;

import org.jspecify.annotations.Nullable;
import org.rondo.collective.Collective;
import org.rondo.memory.Memory;
import org.rondo.reduce.Element;
import org.rondo.reduce.Operator;

/**
 * The collectives of single values, through buffers that are made once. A reduction or scan has an operator, and a
 * broadcast a root.
 */
public final class ScalarCalls {
    private final CollectiveCalls calls;
    private final int[] intValue = new int[1];
    private final long[] longValue = new long[1];
    private final float[] floatValue = new float[1];
    private final double[] doubleValue = new double[1];
    private final Buffer intBuffer = Buffer.of(Memory.of(intValue), Element.INT);
    private final Buffer longBuffer = Buffer.of(longValue);
    private final Buffer floatBuffer = Buffer.of(Memory.of(floatValue), Element.FLOAT);
    private final Buffer doubleBuffer = Buffer.of(Memory.of(doubleValue), Element.DOUBLE);

    ScalarCalls(CollectiveCalls calls) {
        this.calls = calls;
    }

    public int run(Collective collective, int value, @Nullable Operator op, int root) {
        try (var _ = calls.hold()) {
            intValue[0] = value;
            run(collective, intBuffer, op, root);
            return intValue[0];
        }
    }

    public long run(Collective collective, long value, @Nullable Operator op, int root) {
        try (var _ = calls.hold()) {
            longValue[0] = value;
            run(collective, longBuffer, op, root);
            return longValue[0];
        }
    }

    public float run(Collective collective, float value, @Nullable Operator op, int root) {
        try (var _ = calls.hold()) {
            floatValue[0] = value;
            run(collective, floatBuffer, op, root);
            return floatValue[0];
        }
    }

    public double run(Collective collective, double value, @Nullable Operator op, int root) {
        try (var _ = calls.hold()) {
            doubleValue[0] = value;
            run(collective, doubleBuffer, op, root);
            return doubleValue[0];
        }
    }

    private void run(Collective collective, Buffer value, @Nullable Operator op, int root) {
        if (op != null) calls.reduceHeld(collective, value, value, op);
        else calls.broadcast(collective, value, root);
    }
}
