package org.rondo.collective;

import static java.util.Objects.requireNonNull;

import org.rondo.memory.Memory;

/** Plans the collectives that move equal blocks, and the barrier. */
final class MovePlans {
    /** How many peers a rank exchanges with at a time. */
    private static final int WINDOW = 8;

    private MovePlans() {}

    /** Dissemination: after round k, a rank has heard from the 2^k ranks before it. */
    static void barrier(Plan plan, Call call) {
        for (int distance = 1; distance < call.size(); distance *= 2) {
            plan.receive(call.after(call.rank(), -distance), Memory.EMPTY, 0, 0);
            plan.send(call.after(call.rank(), distance), Memory.EMPTY, 0, 0);
            plan.await();
        }
    }

    static void shift(Plan plan, Call call) {
        plan.receive(call.after(call.rank(), -call.root), call.target, 0, call.wholeBytes);
        plan.send(call.after(call.rank(), call.root), call.source, 0, call.wholeBytes);
    }

    static void broadcast(Plan plan, Call call) {
        Memory data = call.rank() == call.root ? call.source : call.target;
        if (call.size() > 2 && Plan.isLarge(call.wholeBytes, call.size())) scatterAndCirculate(plan, call, data);
        else downTree(plan, call, call.root, data, 0);
    }

    /** Passes the whole down a binomial tree. */
    static void downTree(Plan plan, Call call, int root, Memory data, long offset) {
        int position = call.after(call.rank(), -root);
        int subtree = subtree(call, position);
        if (position != 0) {
            plan.receive(call.after(call.rank(), -subtree), data, offset, call.wholeBytes);
            plan.await();
        }
        for (int child = subtree / 2; child > 0; child /= 2) {
            if (position + child < call.size())
                plan.send(call.after(call.rank(), child), data, offset, call.wholeBytes);
        }
    }

    /** How many positions a binomial subtree spans if it is full, which is also the distance to its parent. */
    static int subtree(Call call, int position) {
        return position == 0 ? Integer.highestOneBit(2 * call.size() - 1) : Integer.lowestOneBit(position);
    }

    /** The root hands each rank a slice, and the slices go round the ring. */
    private static void scatterAndCirculate(Plan plan, Call call, Memory data) {
        call.sliceEvenly(call.type.bytes());
        int rank = call.rank();
        if (rank != call.root) plan.receive(call.root, data, call.start(rank), call.length(rank));
        for (int peer = 0; rank == call.root && peer < call.size(); peer++) {
            if (peer != rank) plan.send(peer, data, call.start(peer), call.length(peer));
        }
        plan.await();
        int next = call.after(rank, 1);
        for (int round = 0; round < call.size() - 1; round++) {
            int out = call.after(rank, -round);
            int in = call.after(out, -1);
            if (rank != call.root) plan.receive(call.after(rank, -1), data, call.start(in), call.length(in));
            if (next != call.root) plan.send(next, data, call.start(out), call.length(out));
            plan.await();
        }
    }

    static void allToAll(Plan plan, Call call) {
        if (call.size() > WINDOW && !Plan.isLarge(call.wholeBytes, call.size())) {
            bruck(plan, call);
            return;
        }
        call.sliceEvenly(Math.max(1, call.wholeBytes / call.size()));
        pairwise(plan, call, call.bounds);
    }

    static void unevenAllToAll(Plan plan, Call call) {
        pairwise(plan, call, requireNonNull(call.targetBounds));
    }

    /** Pairs with nothing to say stay silent. */
    private static void pairwise(Plan plan, Call call, long[] targetBounds) {
        int rank = call.rank();
        for (int distance = 1; distance < call.size(); distance++) {
            int from = call.after(rank, -distance);
            int to = call.after(rank, distance);
            long incoming = targetBounds[from + 1] - targetBounds[from];
            if (incoming > 0) plan.receive(from, call.target, targetBounds[from], incoming);
            if (call.length(to) > 0) plan.send(to, call.source, call.start(to), call.length(to));
            if (distance % WINDOW == 0) plan.await();
        }
        plan.copy(call.source, call.start(rank), call.target, targetBounds[rank], call.length(rank));
    }

    /** A block that must travel d ranks moves in the rounds of the bits of d. */
    private static void bruck(Plan plan, Call call) {
        int size = call.size();
        long whole = call.wholeBytes;
        long block = whole / size;
        Memory scratch = plan.scratch(3 * whole);
        long outgoing = whole;
        long incoming = 2 * whole;
        long own = call.rank() * block;
        plan.copy(call.source, own, scratch, 0, whole - own);
        plan.copy(call.source, 0, scratch, whole - own, own);
        for (int bit = 1; bit < size; bit *= 2) {
            long packed = 0;
            for (int first = bit; first < size; first += 2 * bit) {
                long run = Math.min(bit, size - first) * block;
                plan.copy(scratch, first * block, scratch, outgoing + packed, run);
                packed += run;
            }
            plan.receive(call.after(call.rank(), -bit), scratch, incoming, packed);
            plan.send(call.after(call.rank(), bit), scratch, outgoing, packed);
            plan.await();
            for (int first = bit; first < size; first += 2 * bit) {
                long run = Math.min(bit, size - first) * block;
                plan.copy(scratch, incoming + (first - bit) / 2 * block, scratch, first * block, run);
            }
        }
        for (int distance = 0; distance < size; distance++) {
            plan.copy(scratch, distance * block, call.target, call.after(call.rank(), -distance) * block, block);
        }
    }
}
