package org.rondo.collective;

import org.rondo.memory.Memory;
import org.rondo.reduce.Reducer;
import org.rondo.shared.Flags;
import org.rondo.shared.Words;

/**
 * Collectives on one machine. Small data rides in the flags, and takes one round. Large data is read and written in the
 * peers' own memory, between two rounds. Where that memory is private, an all-reduce of medium size shows a copy; of any
 * other call, only the check is done here.
 */
final class FlagCollectives {
    /** In a broadcast, a rank copies a slice to all the others once the slice is at least this long. */
    private static final int MIN_BROADCAST_SLICE = 8 << 10;

    private final Board board;
    private final Reducer reducer;
    private final Memory stage;

    /** Whether the stage stands in for this rank's source and target, in the call under way. */
    private boolean staged;

    FlagCollectives(Board board, Reducer reducer) {
        this.stage = board.stage();
        this.board = board;
        this.reducer = reducer;
    }

    /** Returns false, on all ranks alike, if the data must still move by messages. */
    boolean tryRun(Call call) {
        staged = false;
        int modes = open(call);
        Pattern pattern = call.pattern();
        boolean writesToPeers = pattern == Pattern.ALL_REDUCE || pattern == Pattern.REDUCE;
        if ((modes & (writesToPeers ? Board.SOURCE_PRIVATE | Board.TARGET_PRIVATE : Board.SOURCE_PRIVATE)) != 0) {
            board.withdraw();
            return false;
        }
        move(call, modes);
        if ((modes & Board.EXPOSED) != 0) board.close(call);
        if (staged) copyOthersSlices(call, stage, call.target);
        return true;
    }

    private int open(Call call) {
        Pattern pattern = call.pattern();
        if (pattern == Pattern.BARRIER) return board.open(call, 0);
        if (pattern == Pattern.UNEVEN_ALL_TO_ALL) return Board.SOURCE_PRIVATE;
        boolean root = call.rank() == call.root;
        if (pattern == Pattern.BROADCAST && !root && isSliced(call)) return board.openExposed(call, null, call.target);
        if (call.source.size() <= Flags.PAYLOAD_BYTES) return board.openInline(call);
        if (pattern == Pattern.SCAN || pattern == Pattern.EXCLUSIVE_SCAN) return board.open(call, Board.SOURCE_PRIVATE);
        if (pattern == Pattern.ALL_REDUCE) return openAllReduce(call);
        return board.openExposed(call, call.source, pattern == Pattern.REDUCE && root ? call.target : null);
    }

    private int openAllReduce(Call call) {
        int mode = board.expose(call.source, call.target);
        if (mode == Board.EXPOSED || call.wholeBytes > stage.size()) return board.open(call, mode);
        board.withdraw();
        staged = true;
        sliceForReducing(call);
        copyOthersSlices(call, call.source, stage);
        return board.openExposed(call, stage, stage);
    }

    /** A rank reduces its own slice itself, so that one needs no copy. */
    private static void copyOthersSlices(Call call, Memory from, Memory to) {
        long end = call.start(call.rank() + 1);
        Memory.copy(from, 0, to, 0, call.start(call.rank()));
        Memory.copy(from, end, to, end, call.wholeBytes - end);
    }

    private static void sliceForReducing(Call call) {
        call.sliceEvenly(call.operator().width() == 1 ? Words.APART : call.itemBytes());
    }

    private static boolean isSliced(Call call) {
        return call.wholeBytes >= (long) MIN_BROADCAST_SLICE * call.size();
    }

    private void move(Call call, int modes) {
        int rank = call.rank();
        int size = call.size();
        long whole = call.wholeBytes;
        boolean exposed = (modes & Board.EXPOSED) != 0;
        switch (call.pattern()) {
            case BARRIER, UNEVEN_ALL_TO_ALL -> {}
            case SHIFT -> pull(call, call.after(rank, -call.root), whole, 0, 0, whole);
            case BROADCAST -> {
                if (isSliced(call) && (modes & Board.TARGET_PRIVATE) == 0) broadcastSlice(call);
                else if (rank != call.root) pull(call, call.root, whole, 0, 0, whole);
            }
            case ALL_REDUCE -> {
                if (exposed) reduceSlice(call, 0, size);
                else reduceForSelf(call, size, 0, whole);
            }
            case REDUCE -> {
                if (exposed) reduceSlice(call, call.root, call.root + 1);
                else if (rank == call.root) reduceForSelf(call, size, 0, whole);
            }
            case SCAN -> reduceForSelf(call, rank + 1, 0, whole);
            case EXCLUSIVE_SCAN -> reduceForSelf(call, rank, 0, whole);
            case REDUCE_SCATTER -> reduceForSelf(call, size, call.start(rank), call.partBytes);
            case GATHER -> {
                if (rank == call.root) pullParts(call);
            }
            case ALL_GATHER -> pullParts(call);
            case SCATTER -> {
                if (!call.inPlace) pull(call, call.root, call.total(), call.start(rank), 0, call.partBytes);
            }
            case ALL_TO_ALL -> {
                long block = whole / size;
                for (int distance = 0; distance < size; distance++) {
                    int peer = call.after(rank, distance);
                    pull(call, peer, whole, rank * block, peer * block, block);
                }
            }
        }
    }

    /** Copies from a member's source, which has {@code sourceBytes} in all, to this rank's target. */
    private void pull(Call call, int peer, long sourceBytes, long from, long to, long bytes) {
        Memory.copy(board.source(call, peer), board.sourceOffset(peer, sourceBytes) + from, call.target, to, bytes);
    }

    private void pullParts(Call call) {
        for (int distance = call.inPlace ? 1 : 0; distance < call.size(); distance++) {
            int peer = call.after(call.rank(), distance);
            pull(call, peer, call.length(peer), 0, call.start(peer), call.length(peer));
        }
    }

    /** The root copies too, and data that was just broadcast stays in the cache of the rank that copies it. */
    private void broadcastSlice(Call call) {
        call.sliceEvenly(Words.APART);
        long start = call.start(call.rank());
        Memory source = board.source(call, call.root);
        long from = board.sourceOffset(call.root, call.wholeBytes) + start;
        for (int peer = 0; peer < call.size(); peer++) {
            if (peer == call.root) continue;
            Memory.copy(
                    source, from, board.target(call, peer), board.targetOffset(peer) + start, call.length(call.rank()));
        }
    }

    private void reduceForSelf(Call call, int operands, long start, long bytes) {
        if (operands == 0) return;
        if (call.wholeBytes == Double.BYTES
                && bytes == Double.BYTES
                && call.operator().sumsDoubles(call.type)) {
            call.target.setLong(0, Double.doubleToRawLongBits(sum(call, 0, operands)));
            return;
        }
        addOperands(call, operands, start);
        reducer.addTarget(call.target, 0);
        reducer.reduce(call.operator(), call.type, bytes);
    }

    /** The commonest reduction of all, in the fixed order. The set-up of {@link Reducer} would double its time. */
    private double sum(Call call, int first, int count) {
        if (count == 2) return operand(call, first) + operand(call, first + 1);
        if (count > 2) {
            int left = Integer.highestOneBit(count - 1);
            return sum(call, first, left) + sum(call, first + left, count - left);
        }
        return operand(call, first);
    }

    private double operand(Call call, int peer) {
        return Double.longBitsToDouble(board.source(call, peer).getLong(board.sourceOffset(peer, Double.BYTES)));
    }

    /** Reduces this rank's slice, and writes it to the ranks from {@code first} up to {@code end}. */
    private void reduceSlice(Call call, int first, int end) {
        sliceForReducing(call);
        long start = call.start(call.rank());
        addOperands(call, call.size(), start);
        for (int peer = first; peer < end; peer++) {
            reducer.addTarget(board.target(call, peer), board.targetOffset(peer) + start);
        }
        reducer.reduce(call.operator(), call.type, call.length(call.rank()));
    }

    private void addOperands(Call call, int operands, long start) {
        for (int peer = 0; peer < operands; peer++) {
            reducer.addOperand(board.source(call, peer), board.sourceOffset(peer, call.wholeBytes) + start);
        }
    }
}
