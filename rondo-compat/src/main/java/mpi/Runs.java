package mpi;

import java.util.Arrays;

/** The stretches of adjacent bytes that some items take in a window, in the order of their packed data. */
final class Runs {
    private long[] starts = new long[1];
    private long[] lengths = new long[1];
    private int count;
    private long low;
    private long high;
    private long origin;

    /** Those of the first so many packed bytes. */
    Runs(TypeMap map, long bytes) {
        map.forEachRun(0, bytes, (at, _, length) -> add(at, length));
    }

    private void add(long start, long length) {
        low = count == 0 ? start : Math.min(low, start);
        high = count == 0 ? start + length : Math.max(high, start + length);
        if (count > 0 && starts[count - 1] + lengths[count - 1] == start) {
            lengths[count - 1] += length;
            return;
        }
        if (count == starts.length) {
            starts = Arrays.copyOf(starts, 2 * count);
            lengths = Arrays.copyOf(lengths, 2 * count);
        }
        starts[count] = start;
        lengths[count++] = length;
    }

    long low() {
        return origin + low;
    }

    long high() {
        return origin + high;
    }

    Runs movedBy(long distance) {
        origin += distance;
        return this;
    }

    long firstLength() {
        return lengths[0];
    }

    /** The distance from each run to the next, if there are several and they are the rows of a tile; else 0. */
    long pitch() {
        long pitch = count < 2 ? 0 : starts[1] - starts[0];
        for (int i = 1; i < count; i++) {
            if (lengths[i] != lengths[0] || starts[i] - starts[i - 1] != pitch) return 0;
        }
        return pitch < lengths[0] ? 0 : pitch;
    }

    /** The offset and then the length of each. */
    long[] bounds() {
        long[] bounds = new long[2 * count];
        Arrays.setAll(bounds, i -> i % 2 == 0 ? origin + starts[i / 2] : lengths[i / 2]);
        return bounds;
    }

    void forEach(TypeMap.Visitor visitor) {
        long packedAt = 0;
        for (int i = 0; i < count; packedAt += lengths[i++]) visitor.visit(origin + starts[i], packedAt, lengths[i]);
    }
}
