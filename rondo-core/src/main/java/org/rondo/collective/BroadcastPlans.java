package org.rondo.collective;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rondo.memory.Memory;
import org.rondo.reduce.ReductionTree;

/** Plans broadcasts. Where hosts have several ranks, the data reaches one rank of each host, and then its neighbours. */
final class BroadcastPlans {
    private BroadcastPlans() {}

    static void broadcast(Plan plan, Call call, int root, Memory data) {
        Hosts hosts = call.hosts;
        if (hosts == null || !hosts.areShared()) {
            among(plan, call, null, call.rank(), root, data);
            return;
        }
        int[] entries = IntStream.range(0, hosts.count())
                .map(host -> hosts.member(host, 0))
                .toArray();
        entries[hosts.hostOf(root)] = root;
        int entry = entries[hosts.own()];
        if (call.rank() == entry) among(plan, call, entries, hosts.own(), hosts.hostOf(root), data);
        among(plan, call, hosts.members(hosts.own()), hosts.placeOf(call.rank()), hosts.placeOf(entry), data);
    }

    /** {@code self} and {@code root} are places in {@code ranks}, which is null for the whole team. */
    private static void among(Plan plan, Call call, int @Nullable [] ranks, int self, int root, Memory data) {
        int size = ranks == null ? call.size() : ranks.length;
        int position = Math.floorMod(self - root, size);
        plan.number(ranks, size, root);
        if (size > 2 && Plan.isLarge(call.wholeBytes, size)) scatterAndCirculate(plan, position, size, data, call);
        else downTree(plan, position, size, data, call.wholeBytes);
        plan.number(null, 0, 0);
    }

    /** Passes the whole down a binomial tree. */
    private static void downTree(Plan plan, int position, int size, Memory data, long bytes) {
        int span = ReductionTree.span(position, size);
        if (position != 0) {
            plan.receive(position - span, data, 0, bytes);
            plan.await();
        }
        for (int child = span / 2; child > 0; child /= 2) {
            if (position + child < size) plan.send(position + child, data, 0, bytes);
        }
    }

    /** The root hands each rank a slice, and the slices go round the ring. */
    private static void scatterAndCirculate(Plan plan, int position, int size, Memory data, Call call) {
        if (position != 0) plan.receive(0, data, start(position, size, call), length(position, size, call));
        for (int peer = 1; position == 0 && peer < size; peer++)
            plan.send(peer, data, start(peer, size, call), length(peer, size, call));
        plan.await();
        for (int round = 0; round < size - 1; round++) {
            int out = Math.floorMod(position - round, size);
            int in = Math.floorMod(out - 1, size);
            if (position != 0) plan.receive(position - 1, data, start(in, size, call), length(in, size, call));
            if (position + 1 < size) plan.send(position + 1, data, start(out, size, call), length(out, size, call));
            plan.await();
        }
    }

    private static long start(int slice, int size, Call call) {
        return call.wholeBytes / call.type.bytes() * slice / size * call.type.bytes();
    }

    private static long length(int slice, int size, Call call) {
        return start(slice + 1, size, call) - start(slice, size, call);
    }
}
