package org.rondo.collective;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rondo.matching.Group;
import org.rondo.reduce.ReductionTree;
import org.rondo.reduce.ReductionTree.Folding;
import org.rondo.reduce.ReductionTree.Subtree;
import org.rondo.spi.Topology;

/**
 * How the ranks of a team are spread over hosts. Here a host is a domain: ranks that share no memory count as apart.
 * Hosts are numbered in the order of their lowest ranks, which are their <em>leaders</em>. All ranks are the team's.
 */
final class Hosts {
    private final int[] hostOf;

    /** All ranks, host by host, and where each host starts among them. */
    private final int[] order;

    private final int[] starts;
    private final int rank;

    // Worked out when a reduction first needs them.
    private @Nullable List<Subtree> subtrees;

    /** {@code hostOf} numbers the hosts as above. */
    Hosts(int[] hostOf, int rank) {
        this.hostOf = hostOf;
        this.rank = rank;
        this.starts = new int[Arrays.stream(hostOf).max().orElseThrow() + 2];
        for (int host : hostOf) starts[host + 1]++;
        for (int host = 1; host < starts.length; host++) starts[host] += starts[host - 1];
        this.order = new int[hostOf.length];
        int[] next = starts.clone();
        for (int member = 0; member < hostOf.length; member++) order[next[hostOf[member]]++] = member;
    }

    static Hosts of(Group group, Topology topology) {
        Map<Integer, Integer> numbers = new HashMap<>();
        int[] hostOf = new int[group.size()];
        for (int member = 0; member < hostOf.length; member++) {
            hostOf[member] = numbers.computeIfAbsent(topology.domainOf(group.toJob(member)), _ -> numbers.size());
        }
        return new Hosts(hostOf, group.rank());
    }

    int count() {
        return starts.length - 1;
    }

    /** Whether some host has more than one rank. */
    boolean areShared() {
        return count() < hostOf.length;
    }

    int own() {
        return hostOf[rank];
    }

    int hostOf(int member) {
        return hostOf[member];
    }

    int size(int host) {
        return starts[host + 1] - starts[host];
    }

    int member(int host, int place) {
        return order[starts[host] + place];
    }

    int[] members(int host) {
        return Arrays.copyOfRange(order, starts[host], starts[host + 1]);
    }

    /** A rank's place among the members of its host. */
    int placeOf(int member) {
        return positionOf(member) - starts[hostOf[member]];
    }

    /** All ranks, host by host. A ring in this order leaves each host once. */
    int[] ring() {
        return order;
    }

    int positionOf(int member) {
        return Arrays.binarySearch(order, starts[hostOf[member]], starts[hostOf[member] + 1], member);
    }

    /** How a host combines its ranks' operands. */
    Folding folding(int host) {
        return ReductionTree.fold(
                Arrays.stream(members(host))
                        .mapToObj(member -> new Subtree(member, member + 1))
                        .toList(),
                hostOf.length);
    }

    /** The partial results of all hosts, in ascending order. */
    List<Subtree> subtrees() {
        if (subtrees == null) {
            subtrees = IntStream.range(0, count())
                    .boxed()
                    .flatMap(host -> folding(host).results().stream())
                    .sorted(Comparator.comparingInt(Subtree::first))
                    .toList();
        }
        return subtrees;
    }

    /** At most this many partial results stand for any run of consecutive hosts. */
    int mostPartialResults() {
        boolean consecutive = IntStream.range(0, order.length).allMatch(position -> order[position] == position);
        int levels = Integer.SIZE - Integer.numberOfLeadingZeros(order.length);
        return consecutive
                ? Math.min(2 * levels, subtrees().size())
                : subtrees().size();
    }
}
