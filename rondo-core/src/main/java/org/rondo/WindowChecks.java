package org.rondo;

import org.rondo.matching.Group;
import org.rondo.memory.Lease;
import org.rondo.runtime.Arguments;
import org.rondo.window.Region;

/** The checks that a window's call makes before it touches a region. Messages are built out of line. */
final class WindowChecks {
    private final Group group;
    private final DataType type;
    private final long[] counts;
    private final Lease lease;
    private final boolean hasAtomics;

    /** The bits of a sign-extended element that its value keeps. */
    private final long valueMask;

    WindowChecks(Group group, DataType type, long[] counts, Lease lease) {
        this.group = group;
        this.type = type;
        this.counts = counts;
        this.lease = lease;
        this.hasAtomics = Region.hasAtomics(type.element);
        this.valueMask = type.equals(DataType.UINT) ? 0xFFFF_FFFFL : -1;
    }

    void open() {
        if (lease.hasEnded()) throw new IllegalStateException("The window is closed");
    }

    private void checkRank(int rank) {
        if (rank < 0 || rank >= counts.length) throw Arguments.badRank("region's owner", rank, group);
    }

    long count(int rank) {
        checkRank(rank);
        return counts[rank];
    }

    void owner(int rank) {
        open();
        checkRank(rank);
    }

    /** Returns whether there is anything to do. */
    boolean peer(int rank) {
        open();
        if (rank == Team.NO_RANK) return false;
        checkRank(rank);
        return true;
    }

    /** Returns whether there is anything to do. */
    boolean range(String call, Span span, int rank, long offset) {
        if (!span.type.equals(type)) throw otherType(call, span);
        if (!peer(rank)) return false;
        if (offset < 0 || span.count > counts[rank] - offset) throw outside(call, span, rank, offset);
        return true;
    }

    /** Returns whether there is anything to do. */
    boolean tile(String call, Span span, int rank, long offset, long length, long pitch) {
        if (length < 0 || pitch < length || (span.count > 0 && (length == 0 || span.count % length != 0))) {
            throw new IllegalArgumentException(call + ": " + span + " cannot be rows of " + length + " at a pitch of "
                    + pitch + ". The length must divide the count, and the pitch must be at least the length.");
        }
        if (!range(call, span, rank, offset) || span.count == 0) return false;
        long rows = span.count / length;
        if ((counts[rank] - offset - length) / pitch < rows - 1) {
            throw outside(call, rows + " rows of " + length + " at a pitch of " + pitch, rank, offset);
        }
        return true;
    }

    void operator(Op op) {
        if (!op.operator.isPredefined()) {
            throw new IllegalArgumentException("accumulate takes a predefined operator, which '" + op + "' is not."
                    + " Lock the region, get the elements, combine them and put them back.");
        }
        op.operator.check(type.element, 0);
    }

    void atomic(String call, int rank, long offset) {
        owner(rank);
        if (!hasAtomics) throw noAtomics(call);
        if (offset < 0 || offset >= counts[rank]) throw outside(call, "one element", rank, offset);
    }

    /** The value of an element whose bits were sign-extended. */
    long widen(long bits) {
        return bits & valueMask;
    }

    void fits(long value) {
        long lowHalf = (int) value;
        if (type.byteSize() == Integer.BYTES && value != widen(lowHalf)) {
            throw new ArithmeticException(value + " does not fit in " + type);
        }
    }

    private IndexOutOfBoundsException outside(String call, Object what, int rank, long offset) {
        return new IndexOutOfBoundsException(call + " of " + what + " at offset " + offset + " is outside rank " + rank
                + "'s region, which has " + counts[rank] + " elements");
    }

    private IllegalArgumentException otherType(String call, Span span) {
        return new IllegalArgumentException(call + ": the span is " + span + ", but the window holds " + type
                + ". Span.as views bytes as another type.");
    }

    private UnsupportedOperationException noAtomics(String call) {
        return new UnsupportedOperationException(
                call + " needs a window of INT, UINT, LONG or ULONG, not of " + type + ". Use accumulate, or a lock.");
    }
}
