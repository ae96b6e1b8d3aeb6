package org.rondo.linalg.kernel;

import java.lang.foreign.MemorySegment;
import org.rondo.simd.SegmentAdder;

/** Lends the Vector API to the core's sums of allocated spans. This class loads without that API. */
public final class SimdAdder implements SegmentAdder {
    /** For the service loader. */
    public SimdAdder() {}

    @Override
    public boolean isUsable() {
        return Machine.SIMD && Machine.loadSimd();
    }

    @Override
    public void add(
            Class<?> type,
            MemorySegment left,
            long leftAt,
            MemorySegment right,
            long rightAt,
            MemorySegment first,
            long firstAt,
            MemorySegment second,
            long secondAt,
            int bytes) {
        if (type == double.class)
            DoubleSimdSum.add(left, leftAt, right, rightAt, first, firstAt, second, secondAt, bytes);
        else if (type == float.class)
            FloatSimdSum.add(left, leftAt, right, rightAt, first, firstAt, second, secondAt, bytes);
        else if (type == long.class)
            LongSimdSum.add(left, leftAt, right, rightAt, first, firstAt, second, secondAt, bytes);
        else IntSimdSum.add(left, leftAt, right, rightAt, first, firstAt, second, secondAt, bytes);
    }
}
