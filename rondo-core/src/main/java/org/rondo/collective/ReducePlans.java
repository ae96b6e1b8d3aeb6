package org.rondo.collective;

import org.rondo.memory.Memory;
import org.rondo.reduce.ReductionTree;

/** Plans reductions and scans, in the order of the {@link ReductionTree}. */
final class ReducePlans {
    /** How much of each slice is under way at a time. It stays in the second-level cache, and bounds the scratch. */
    private static final int PIECE_BYTES = 256 << 10;

    /** Between hosts, a further round of handshakes costs more than the cache saves. */
    private static final int NETWORK_PIECE_BYTES = 1 << 20;

    private ReducePlans() {}

    static void reduce(Plan plan, Call call) {
        long bytes = call.wholeBytes;
        Hosts hosts = call.hosts;
        boolean shared = hosts != null && hosts.areShared();
        if (call.size() == 1) {
            plan.operand(call.source, 0);
            plan.reduce(call.target, 0, bytes);
        } else if (hosts != null && call.size() == 2 && call.pattern() == Pattern.ALL_REDUCE && bytes <= PIECE_BYTES) {
            inPair(plan, call);
        } else if (Plan.isLarge(bytes, call.size())) {
            if (hosts != null && shared) HostReduction.plan(plan, call, hosts);
            else bySlices(plan, call);
        } else if (call.pattern() == Pattern.REDUCE) {
            toRoot(plan, call);
        } else {
            // The scratch holds the result so far, then what comes in.
            Memory scratch = plan.scratch(2 * bytes);
            // Going up the tree, the ranks of a host combine before anything leaves it.
            if (!shared && Integer.bitCount(call.size()) == 1) {
                byDoubling(plan, call, scratch);
            } else {
                upTree(plan, call, scratch);
                BroadcastPlans.broadcast(plan, call, 0, scratch);
            }
            long start = call.pattern() == Pattern.REDUCE_SCATTER ? call.start(call.rank()) : 0;
            plan.copy(scratch, start, call.target, 0, call.target.size());
        }
    }

    /** Two ranks that swap all their data move no more of it than by slices, and save a round through MPI. */
    private static void inPair(Plan plan, Call call) {
        long bytes = call.wholeBytes;
        Memory theirs = plan.scratch(bytes);
        plan.receive(1 - call.rank(), theirs, 0, bytes);
        plan.send(1 - call.rank(), call.source, 0, bytes);
        plan.await();
        if (call.rank() == 0) combine(plan, call.source, 0, theirs, 0, call.target, bytes);
        else combine(plan, theirs, 0, call.source, 0, call.target, bytes);
    }

    private static void toRoot(Plan plan, Call call) {
        long bytes = call.wholeBytes;
        Memory scratch = plan.scratch(2 * bytes);
        upTree(plan, call, scratch);
        if (call.rank() == 0 && call.root == 0) plan.copy(scratch, 0, call.target, 0, bytes);
        else if (call.rank() == 0) plan.send(call.root, scratch, 0, bytes);
        else if (call.rank() == call.root) plan.receive(0, call.target, 0, bytes);
    }

    /** Leaves the result at the start of rank 0's scratch. */
    private static void upTree(Plan plan, Call call, Memory scratch) {
        int rank = call.rank();
        long bytes = call.wholeBytes;
        int subtree = ReductionTree.span(rank, call.size());
        Memory partial = call.source;
        for (int child = 1; child < subtree && rank + child < call.size(); child *= 2) {
            plan.receive(rank + child, scratch, bytes, bytes);
            plan.await();
            combine(plan, partial, 0, scratch, bytes, scratch, bytes);
            partial = scratch;
        }
        if (rank > 0) plan.send(rank - subtree, partial, 0, bytes);
        plan.await();
    }

    private static void byDoubling(Plan plan, Call call, Memory scratch) {
        Memory partial = call.source;
        for (int distance = 1; distance < call.size(); distance *= 2) {
            swap(plan, call, ReductionTree.partner(call.rank(), distance), partial, scratch);
            mergeBlocks(plan, call, ReductionTree.partner(call.rank(), distance), partial, scratch);
            partial = scratch;
        }
    }

    private static void swap(Plan plan, Call call, int partner, Memory partial, Memory scratch) {
        plan.receive(partner, scratch, call.wholeBytes, call.wholeBytes);
        plan.send(partner, partial, 0, call.wholeBytes);
        plan.await();
    }

    private static void mergeBlocks(Plan plan, Call call, int partner, Memory partial, Memory scratch) {
        long bytes = call.wholeBytes;
        if (partner < call.rank()) combine(plan, scratch, bytes, partial, 0, scratch, bytes);
        else combine(plan, partial, 0, scratch, bytes, scratch, bytes);
    }

    private static void combine(
            Plan plan, Memory left, long leftAt, Memory right, long rightAt, Memory to, long bytes) {
        plan.operand(left, leftAt);
        plan.operand(right, rightAt);
        plan.reduce(to, 0, bytes);
    }

    /**
     * Each rank collects all operands of its own slice, so the order is free and every byte crosses once on the way in
     * and once on the way out. The results of one piece travel with the operands of the next.
     */
    private static void bySlices(Plan plan, Call call) {
        int item = call.itemBytes();
        if (call.pattern() != Pattern.REDUCE_SCATTER) call.sliceEvenly(item);
        long longest = 0;
        for (int rank = 0; rank < call.size(); rank++) longest = Math.max(longest, call.length(rank));
        long piece = Math.max(item, (call.hosts == null ? PIECE_BYTES : NETWORK_PIECE_BYTES) / item * item);
        long stride = Math.min(piece, call.length(call.rank()));
        Memory scratch = plan.scratch(stride * call.size());
        boolean scans = call.pattern() == Pattern.SCAN || call.pattern() == Pattern.EXCLUSIVE_SCAN;
        for (long done = 0; done < longest; done += piece) {
            collectPiece(plan, call, scratch, stride, done, piece);
            if (scans) scanPiece(plan, call, scratch, stride, done, piece);
            else reducePiece(plan, call, scratch, stride, done, piece);
        }
    }

    private static void collectPiece(Plan plan, Call call, Memory scratch, long stride, long done, long piece) {
        int rank = call.rank();
        long own = Math.clamp(call.length(rank) - done, 0, piece);
        for (int distance = 1; distance < call.size(); distance++) {
            int from = call.after(rank, -distance);
            int to = call.after(rank, distance);
            long theirs = Math.clamp(call.length(to) - done, 0, piece);
            if (own > 0) plan.receive(from, scratch, from * stride, own);
            if (theirs > 0) plan.send(to, call.source, call.start(to) + done, theirs);
        }
        plan.await();
    }

    private static void reducePiece(Plan plan, Call call, Memory scratch, long stride, long done, long piece) {
        int rank = call.rank();
        long own = Math.clamp(call.length(rank) - done, 0, piece);
        Pattern pattern = call.pattern();
        boolean collects = pattern == Pattern.ALL_REDUCE || (pattern == Pattern.REDUCE && rank == call.root);
        Memory result = collects || pattern == Pattern.REDUCE_SCATTER ? call.target : scratch;
        long at = collects ? call.start(rank) + done : pattern == Pattern.REDUCE_SCATTER ? done : rank * stride;
        if (own > 0) {
            for (int peer = 0; peer < call.size(); peer++) {
                if (peer == rank) plan.operand(call.source, call.start(rank) + done);
                else plan.operand(scratch, peer * stride);
            }
            plan.reduce(result, at, own);
        }
        for (int distance = 1; distance < call.size(); distance++) {
            int from = call.after(rank, -distance);
            int to = call.after(rank, distance);
            long theirs = Math.clamp(call.length(from) - done, 0, piece);
            boolean wanted = pattern == Pattern.ALL_REDUCE || (pattern == Pattern.REDUCE && to == call.root);
            if (collects && theirs > 0) plan.receive(from, call.target, call.start(from) + done, theirs);
            if (wanted && own > 0) plan.send(to, result, at, own);
        }
    }

    /** Turns the operands of this rank's slice into all its prefixes, and hands each to the rank that it is for. */
    private static void scanPiece(Plan plan, Call call, Memory scratch, long stride, long done, long piece) {
        int rank = call.rank();
        int lag = call.pattern() == Pattern.SCAN ? 0 : 1;
        long own = Math.clamp(call.length(rank) - done, 0, piece);
        if (own > 0) {
            plan.copy(call.source, call.start(rank) + done, scratch, rank * stride, own);
            prefixes(plan, call.size() - lag, scratch, stride, own);
            if (rank >= lag) plan.copy(scratch, (rank - lag) * stride, call.target, call.start(rank) + done, own);
        }
        for (int distance = 1; distance < call.size(); distance++) {
            int from = call.after(rank, -distance);
            int to = call.after(rank, distance);
            long theirs = Math.clamp(call.length(from) - done, 0, piece);
            if (rank >= lag && theirs > 0) plan.receive(from, call.target, call.start(from) + done, theirs);
            if (to >= lag && own > 0) plan.send(to, scratch, (to - lag) * stride, own);
        }
        plan.await();
    }

    /** Sklansky's method, in place. It makes the same combinations as {@link #scanByDoubling}. */
    private static void prefixes(Plan plan, int count, Memory scratch, long stride, long bytes) {
        // A logical operator turns even a lone operand into 0 or 1.
        plan.operand(scratch, 0);
        plan.reduce(scratch, 0, bytes);
        for (int distance = 1; distance < count; distance *= 2) {
            for (int i = distance; i < count; i++) {
                if ((i & distance) == 0) continue;
                plan.operand(scratch, ((i & -distance) - 1) * stride);
                plan.operand(scratch, i * stride);
                plan.reduce(scratch, i * stride, bytes);
            }
        }
    }

    static void scan(Plan plan, Call call) {
        if (call.size() > 2 && Plan.isLarge(call.wholeBytes, call.size())) bySlices(plan, call);
        else scanByDoubling(plan, call);
    }

    /** A prefix takes in the blocks on its left from the smallest up, which is the fixed order. */
    private static void scanByDoubling(Plan plan, Call call) {
        long bytes = call.wholeBytes;
        Memory scratch = plan.scratch(2 * bytes);
        plan.operand(call.source, 0);
        plan.reduce(scratch, 0, bytes);
        boolean started = call.pattern() == Pattern.SCAN;
        if (started) plan.copy(scratch, 0, call.target, 0, bytes);
        for (int distance = 1; distance < call.size(); distance *= 2) {
            int partner = ReductionTree.partner(call.rank(), distance);
            if (partner >= call.size()) continue;
            swap(plan, call, partner, scratch, scratch);
            if (partner < call.rank()) {
                if (started) combine(plan, scratch, bytes, call.target, 0, call.target, bytes);
                else plan.copy(scratch, bytes, call.target, 0, bytes);
                started = true;
            }
            if (2 * distance < call.size()) mergeBlocks(plan, call, partner, scratch, scratch);
        }
    }
}
