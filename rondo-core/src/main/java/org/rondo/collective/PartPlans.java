package org.rondo.collective;

import org.rondo.memory.Memory;
import org.rondo.reduce.ReductionTree;

/** Plans the collectives that join or split a whole. For small data, parts travel in bundles of neighbours. */
final class PartPlans {
    private PartPlans() {}

    private static boolean isDirect(Call call) {
        return call.size() <= 2 || Plan.isLarge(call.total(), call.size());
    }

    /** The size of the parts of {@code count} ranks from {@code first} on, round the ring. */
    private static long bundle(Call call, int first, int count) {
        int end = first + count;
        return end <= call.size()
                ? call.start(end) - call.start(first)
                : call.total() - call.start(first) + call.start(end - call.size());
    }

    /** The bundle of the subtree at a position of the root's binomial tree. */
    private static long subtreeBundle(Call call, int position) {
        int members = Math.min(ReductionTree.span(position, call.size()), call.size() - position);
        return bundle(call, call.after(call.root, position), members);
    }

    /** Copies a bundle of all parts, from this rank's on, into the whole. */
    private static void unrotate(Plan plan, Call call, Memory scratch) {
        long own = call.start(call.rank());
        plan.copy(scratch, 0, call.target, own, call.total() - own);
        plan.copy(scratch, call.total() - own, call.target, 0, own);
    }

    static void gather(Plan plan, Call call) {
        int rank = call.rank();
        if (!isDirect(call)) {
            gatherUpTree(plan, call);
        } else if (rank != call.root) {
            plan.send(call.root, call.source, 0, call.partBytes);
        } else {
            for (int peer = 0; peer < call.size(); peer++) {
                if (peer != rank) plan.receive(peer, call.target, call.start(peer), call.length(peer));
            }
            if (!call.inPlace) plan.copy(call.source, 0, call.target, call.start(rank), call.partBytes);
        }
    }

    private static void gatherUpTree(Plan plan, Call call) {
        int rank = call.rank();
        int position = call.after(rank, -call.root);
        int subtree = ReductionTree.span(position, call.size());
        Memory scratch = plan.scratch(call.total());
        plan.copy(call.source, 0, scratch, 0, call.partBytes);
        for (int child = 1; child < subtree && position + child < call.size(); child *= 2) {
            plan.receive(
                    call.after(rank, child), scratch, bundle(call, rank, child), subtreeBundle(call, position + child));
        }
        plan.await();
        if (position == 0) unrotate(plan, call, scratch);
        else plan.send(call.after(rank, -subtree), scratch, 0, subtreeBundle(call, position));
    }

    static void scatter(Plan plan, Call call) {
        int rank = call.rank();
        if (!isDirect(call)) {
            scatterDownTree(plan, call);
        } else if (rank != call.root) {
            plan.receive(call.root, call.target, 0, call.partBytes);
        } else {
            for (int peer = 0; peer < call.size(); peer++) {
                if (peer != rank) plan.send(peer, call.source, call.start(peer), call.length(peer));
            }
            if (!call.inPlace) plan.copy(call.source, call.start(rank), call.target, 0, call.partBytes);
        }
    }

    private static void scatterDownTree(Plan plan, Call call) {
        int rank = call.rank();
        int position = call.after(rank, -call.root);
        int subtree = ReductionTree.span(position, call.size());
        Memory scratch = plan.scratch(call.total());
        if (position == 0) {
            long own = call.start(rank);
            plan.copy(call.source, own, scratch, 0, call.total() - own);
            plan.copy(call.source, 0, scratch, call.total() - own, own);
        } else {
            plan.receive(call.after(rank, -subtree), scratch, 0, subtreeBundle(call, position));
            plan.await();
        }
        for (int child = subtree / 2; child > 0; child /= 2) {
            if (position + child >= call.size()) continue;
            plan.send(
                    call.after(rank, child), scratch, bundle(call, rank, child), subtreeBundle(call, position + child));
        }
        plan.copy(scratch, 0, call.target, 0, call.partBytes);
    }

    static void allGather(Plan plan, Call call) {
        if (isDirect(call)) circulate(plan, call);
        else doubleBundles(plan, call);
    }

    private static void circulate(Plan plan, Call call) {
        int rank = call.rank();
        for (int round = 0; round < call.size() - 1; round++) {
            int out = roundRing(call, -round);
            int in = roundRing(call, -round - 1);
            plan.await();
            plan.receive(roundRing(call, -1), call.target, call.start(in), call.length(in));
            if (round == 0) plan.send(roundRing(call, 1), call.source, 0, call.partBytes);
            else plan.send(roundRing(call, 1), call.target, call.start(out), call.length(out));
        }
        if (!call.inPlace) plan.copy(call.source, 0, call.target, call.start(rank), call.partBytes);
    }

    /** The rank that far from this one, in a ring that takes the ranks host by host. */
    private static int roundRing(Call call, int distance) {
        Hosts hosts = call.hosts;
        return hosts == null
                ? call.after(call.rank(), distance)
                : hosts.ring()[call.after(hosts.positionOf(call.rank()), distance)];
    }

    /** Bruck's method: each round doubles the bundle that a rank has, from its own part on. */
    private static void doubleBundles(Plan plan, Call call) {
        int rank = call.rank();
        Memory scratch = plan.scratch(call.total());
        plan.copy(call.source, 0, scratch, 0, call.partBytes);
        for (int have = 1; have < call.size(); have *= 2) {
            int count = Math.min(have, call.size() - have);
            int from = call.after(rank, have);
            plan.receive(from, scratch, bundle(call, rank, have), bundle(call, from, count));
            plan.send(call.after(rank, -have), scratch, 0, bundle(call, rank, count));
            plan.await();
        }
        unrotate(plan, call, scratch);
    }
}
