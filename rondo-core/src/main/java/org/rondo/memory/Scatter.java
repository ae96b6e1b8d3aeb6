package org.rondo.memory;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;

/** A sequence of bytes made of runs of other memory. A kind of view only has to say where each run is. */
abstract sealed class Scatter {
    enum Direction {
        OUT,
        IN
    }

    /** Receives the runs of a view, in order. */
    interface RunVisitor {
        void visit(Memory source, long offset, long length);
    }

    /** The memory that holds the byte at {@code position}. */
    abstract Memory source(long position);

    /** Where that byte is in its source. */
    abstract long sourceOffset(long position);

    /** How many bytes from {@code position} on are adjacent in the source. */
    abstract long runLength(long position);

    final void copy(long position, Memory other, long otherOffset, long length, Direction direction) {
        for (long done = 0; done < length; ) {
            long at = position + done;
            long run = Math.min(runLength(at), length - done);
            if (direction == Direction.OUT) Memory.copy(source(at), sourceOffset(at), other, otherOffset + done, run);
            else Memory.copy(other, otherOffset + done, source(at), sourceOffset(at), run);
            done += run;
        }
    }

    /** Visits the contiguous runs that make up a range of any view. */
    static void forEachRun(Memory memory, long position, long length, RunVisitor visitor) {
        Scatter scatter = memory.scatter();
        if (scatter == null) {
            if (length > 0) visitor.visit(memory, position, length);
            return;
        }
        for (long at = position, end = position + length; at < end; ) {
            long run = Math.min(scatter.runLength(at), end - at);
            forEachRun(scatter.source(at), scatter.sourceOffset(at), run, visitor);
            at += run;
        }
    }

    /** Runs that all come from one parent. */
    abstract static sealed class Within extends Scatter {
        private final Memory parent;

        Within(Memory parent) {
            this.parent = parent;
        }

        @Override
        final Memory source(long position) {
            return parent;
        }
    }

    static final class Slice extends Within {
        private final long offset;
        private final long length;

        Slice(Memory parent, long offset, long length) {
            super(parent);
            this.offset = offset;
            this.length = length;
        }

        @Override
        long sourceOffset(long position) {
            return offset + position;
        }

        @Override
        long runLength(long position) {
            return length - position;
        }
    }

    static final class Blocks extends Within {
        private final long offset;
        private final long length;
        private final long pitch;

        Blocks(Memory parent, long offset, long length, long pitch) {
            super(parent);
            this.offset = offset;
            this.length = length;
            this.pitch = pitch;
        }

        @Override
        long sourceOffset(long position) {
            return offset + position / length * pitch + position % length;
        }

        @Override
        long runLength(long position) {
            return length - position % length;
        }
    }

    static final class Selection extends Within {
        private final int[] indexes;
        private final int itemShift;

        /** Every element size is a power of two. */
        Selection(Memory parent, int[] indexes, int itemBytes) {
            super(parent);
            this.indexes = indexes;
            this.itemShift = Integer.numberOfTrailingZeros(itemBytes);
        }

        @Override
        long sourceOffset(long position) {
            return ((long) indexes[(int) (position >> itemShift)] << itemShift) + withinItem(position);
        }

        @Override
        long runLength(long position) {
            return (1L << itemShift) - withinItem(position);
        }

        private long withinItem(long position) {
            return position & ((1L << itemShift) - 1);
        }
    }

    /** Pieces that come and go, by where each starts. Nothing lies between them. */
    static final class Pieces extends Scatter {
        private final NavigableMap<Long, Memory> pieces;

        Pieces(NavigableMap<Long, Memory> pieces) {
            this.pieces = pieces;
        }

        @Override
        Memory source(long position) {
            return holding(position).getValue();
        }

        @Override
        long sourceOffset(long position) {
            return position - holding(position).getKey();
        }

        @Override
        long runLength(long position) {
            return source(position).size() - sourceOffset(position);
        }

        boolean covers(long position, long length) {
            Map.Entry<Long, Memory> piece = pieces.floorEntry(position);
            return piece != null
                    && position + length <= piece.getKey() + piece.getValue().size();
        }

        private Map.Entry<Long, Memory> holding(long position) {
            if (covers(position, 1)) return requireNonNull(pieces.floorEntry(position));
            throw new IllegalStateException("Memory was detached from a window while another rank was using it");
        }
    }

    static final class Rows extends Scatter {
        private final Memory[] rows;
        private final long[] starts;

        /** The length of every row, or 0 if they are ragged. */
        private final long rowLength;

        Rows(Memory[] all) {
            // Without empty rows the starts are distinct, so a search finds the one row that holds a byte.
            rows = Arrays.stream(all).filter(row -> row.size() > 0).toArray(Memory[]::new);
            starts = new long[rows.length + 1];
            boolean ragged = rows.length == 0;
            for (int i = 0; i < rows.length; i++) {
                starts[i + 1] = starts[i] + rows[i].size();
                ragged |= rows[i].size() != rows[0].size();
            }
            rowLength = ragged ? 0 : rows[0].size();
        }

        long size() {
            return starts[rows.length];
        }

        @Override
        Memory source(long position) {
            return rows[row(position)];
        }

        @Override
        long sourceOffset(long position) {
            return position - starts[row(position)];
        }

        @Override
        long runLength(long position) {
            return starts[row(position) + 1] - position;
        }

        private int row(long position) {
            if (rowLength > 0) return (int) (position / rowLength);
            int found = Arrays.binarySearch(starts, position);
            return found >= 0 ? found : -found - 2;
        }
    }
}
