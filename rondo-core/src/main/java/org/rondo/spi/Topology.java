package org.rondo.spi;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Where the ranks of a job are, as one of them sees it. A <em>domain</em> is a set of ranks that share memory: those of
 * a host or, where they cannot, each alone. Hosts and domains are known by their lowest ranks.
 */
public final class Topology {
    private final int rank;
    private final int[] hosts;
    private final int[] domains;
    private final int[] localRanks;
    private final int[] localIndexes;
    private final boolean crowded;

    /** The arrays give each rank's host and domain. */
    public Topology(int rank, int[] hosts, int[] domains, boolean crowded) {
        this.rank = rank;
        this.hosts = hosts;
        this.domains = domains;
        this.crowded = crowded;
        this.localRanks = ranksAt(domains, domains[rank]);
        this.localIndexes = new int[domains.length];
        Arrays.fill(localIndexes, -1);
        for (int index = 0; index < localRanks.length; index++) localIndexes[localRanks[index]] = index;
    }

    public static Topology ofOneDomain(int rank, int size, boolean crowded) {
        int[] zeros = new int[size];
        return new Topology(rank, zeros, zeros, crowded);
    }

    private static int[] ranksAt(int[] places, int place) {
        int[] ranks = new int[places.length];
        int count = 0;
        for (int other = 0; other < places.length; other++) {
            if (places[other] == place) ranks[count++] = other;
        }
        return Arrays.copyOf(ranks, count);
    }

    public int rank() {
        return rank;
    }

    public int size() {
        return domains.length;
    }

    /** Whether this host has more ranks than cores, so that spinning only delays a peer. */
    public boolean isCrowded() {
        return crowded;
    }

    public int hostOf(int peer) {
        return hosts[peer];
    }

    public int domainOf(int peer) {
        return domains[peer];
    }

    public int[] hosts() {
        return IntStream.range(0, size()).filter(peer -> hosts[peer] == peer).toArray();
    }

    public int[] domains() {
        return IntStream.range(0, size()).filter(peer -> domains[peer] == peer).toArray();
    }

    public int[] ranksOnHost(int host) {
        return ranksAt(hosts, host);
    }

    public boolean hasRemoteRanks() {
        return localRanks.length < size();
    }

    /** Whether a rank is in this one's domain. */
    public boolean isLocal(int peer) {
        return localIndexes[peer] >= 0;
    }

    public int localSize() {
        return localRanks.length;
    }

    /** A rank's number within this domain, by which shared memory knows it; negative if it is remote. */
    public int localIndex(int peer) {
        return localIndexes[peer];
    }

    public int localRank(int index) {
        return localRanks[index];
    }
}
