package mpi;

import java.util.Arrays;

/** Where the entries of a datatype lie, in bytes from an item's origin, as runs of adjacent entries of one width. */
final class TypeMap {
    private static final long NO_LOW = Long.MAX_VALUE;
    private static final long NO_HIGH = Long.MIN_VALUE;

    /** Receives a run of a buffer, and where it is in the packed data. */
    interface Visitor {
        void visit(long at, long packedAt, long length);
    }

    private long[] starts = new long[1];
    private long[] lengths = new long[1];
    private byte[] widths = new byte[1];
    private int runs;
    private long size;
    private long entries;
    private int alignment = 1;
    private long dataLow = NO_LOW;
    private long dataHigh = NO_HIGH;
    private long lowMarker = NO_LOW;
    private long highMarker = NO_HIGH;

    static TypeMap ofEntry(int width) {
        TypeMap map = new TypeMap();
        map.addRun(0, width, width);
        map.alignment = width;
        return map;
    }

    static TypeMap ofLowMarker() {
        TypeMap map = new TypeMap();
        map.lowMarker = 0;
        return map;
    }

    static TypeMap ofHighMarker() {
        TypeMap map = new TypeMap();
        map.highMarker = 0;
        return map;
    }

    TypeMap resized(long lowerBound, long extent) {
        TypeMap map = new TypeMap().add(this, 0, 1);
        map.lowMarker = lowerBound;
        map.highMarker = lowerBound + extent;
        return map;
    }

    /** The markers alone, at multiples of their places. */
    TypeMap scaled(int factor) {
        TypeMap map = new TypeMap();
        if (lowMarker != NO_LOW) map.lowMarker = lowMarker * factor;
        if (highMarker != NO_HIGH) map.highMarker = highMarker * factor;
        return map;
    }

    /** Appends consecutive items of another map. Only a map that no datatype has yet may be changed. */
    TypeMap add(TypeMap item, long displacement, int count) {
        if (count < 0) throw MPIException.negative("block length", count);
        if (count == 0) return this;
        if (item.size > (Integer.MAX_VALUE * (long) Long.BYTES - size) / count) {
            throw new MPIException(MPI.ERR_COUNT, "The datatype is larger than any Java buffer");
        }
        long extent = item.extent();
        long reach = (count - 1) * extent;
        alignment = Math.max(alignment, item.alignment);
        if (item.lowMarker != NO_LOW) {
            lowMarker = Math.min(lowMarker, displacement + Math.min(0, reach) + item.lowMarker);
        }
        if (item.highMarker != NO_HIGH) {
            highMarker = Math.max(highMarker, displacement + Math.max(0, reach) + item.highMarker);
        }
        if (item.isDense(count)) {
            addRun(displacement + item.starts[0], item.size * count, item.widths[0]);
            return this;
        }
        for (int i = 0; i < count && item.runs > 0; i++) {
            for (int run = 0; run < item.runs; run++) {
                addRun(displacement + i * extent + item.starts[run], item.lengths[run], item.widths[run]);
            }
        }
        return this;
    }

    private void addRun(long start, long length, int width) {
        size += length;
        entries += length / width;
        dataLow = Math.min(dataLow, start);
        dataHigh = Math.max(dataHigh, start + length);
        if (runs > 0 && widths[runs - 1] == width && starts[runs - 1] + lengths[runs - 1] == start) {
            lengths[runs - 1] += length;
            return;
        }
        if (runs == starts.length) {
            starts = Arrays.copyOf(starts, 2 * runs);
            lengths = Arrays.copyOf(lengths, 2 * runs);
            widths = Arrays.copyOf(widths, 2 * runs);
        }
        starts[runs] = start;
        lengths[runs] = length;
        widths[runs++] = (byte) width;
    }

    long size() {
        return size;
    }

    long lowerBound() {
        if (lowMarker != NO_LOW) return lowMarker;
        return highMarker == NO_HIGH ? dataLow() : Math.min(dataLow, highMarker);
    }

    /** Without a marker, the standard pads the extent to the widest entry's alignment. */
    long extent() {
        if (highMarker != NO_HIGH) return highMarker - lowerBound();
        long high = lowMarker == NO_LOW ? dataHigh() : Math.max(dataHigh, lowMarker);
        return Math.ceilDiv(high - lowerBound(), alignment) * alignment;
    }

    long dataLow() {
        return runs == 0 ? 0 : dataLow;
    }

    long dataHigh() {
        return runs == 0 ? 0 : dataHigh;
    }

    /** The first byte that so many items touch. */
    long low(int count) {
        return dataLow() + Math.min(0, (count - 1) * extent());
    }

    /** The byte after the last that so many items touch. */
    long high(int count) {
        return dataHigh() + Math.max(0, (count - 1) * extent());
    }

    /** Whether so many items are one run. */
    boolean isDense(int count) {
        return runs == 1 && (count == 1 || extent() == size);
    }

    /** The entries in so many packed bytes, or {@code MPI.UNDEFINED} if those end inside one. */
    long entriesIn(long bytes) {
        if (size == 0) return 0;
        long found = bytes / size * entries;
        long rest = bytes % size;
        for (int run = 0; rest > 0; run++) {
            long taken = Math.min(rest, lengths[run]);
            if (taken % widths[run] != 0) return MPI.UNDEFINED;
            found += taken / widths[run];
            rest -= taken;
        }
        return found;
    }

    /** The packed bytes of so many entries. */
    long bytesOf(long wanted) {
        if (entries == 0) return 0;
        long bytes = wanted / entries * size;
        long rest = wanted % entries;
        for (int run = 0; rest > 0; run++) {
            long taken = Math.min(rest, lengths[run] / widths[run]);
            bytes += taken * widths[run];
            rest -= taken;
        }
        return bytes;
    }

    /** Visits the runs of consecutive items, up to a number of packed bytes. */
    void forEachRun(long origin, long bytes, Visitor visitor) {
        long extent = extent();
        if (runs == 1 && extent == size) {
            if (bytes > 0) visitor.visit(origin + starts[0], 0, bytes);
            return;
        }
        long done = 0;
        for (long item = origin; done < bytes; item += extent) {
            for (int run = 0; run < runs && done < bytes; run++) {
                long length = Math.min(lengths[run], bytes - done);
                visitor.visit(item + starts[run], done, length);
                done += length;
            }
        }
    }
}
