package org.rondo.collective;

import static java.util.Objects.requireNonNull;

import org.rondo.memory.Memory;

/** Plans the barrier, the shift and the exchanges of all with all. */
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

    /** Pairs with nothing to say stay silent, unless only the message can show that both know so. */
    private static void pairwise(Plan plan, Call call, long[] targetBounds) {
        int rank = call.rank();
        for (int distance = 1; distance < call.size(); distance++) {
            int from = call.after(rank, -distance);
            int to = call.after(rank, distance);
            long incoming = targetBounds[from + 1] - targetBounds[from];
            if (incoming > 0 || call.hasOwnSizes()) plan.receive(from, call.target, targetBounds[from], incoming);
            if (call.length(to) > 0 || call.hasOwnSizes()) plan.send(to, call.source, call.start(to), call.length(to));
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
