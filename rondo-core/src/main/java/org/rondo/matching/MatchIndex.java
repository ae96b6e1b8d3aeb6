package org.rondo.matching;

import org.jspecify.annotations.Nullable;

/**
 * A hash table over a {@link MatchQueue}, in which each chain is in the queue's order. It takes one small object for an
 * envelope, and neighbouring tags have neighbouring chains, so that a long queue is not much harder on the caches than
 * a short one.
 */
final class MatchIndex {
    /** An envelope's place in one chain. Chains are buffers, so the last entry is the one before the first. */
    static final class Entry {
        private final MatchIndex index;
        private final Envelope envelope;
        private final int chain;

        /** The same envelope's entry in another index. */
        private final @Nullable Entry sibling;

        private Entry previous = this;
        private Entry next = this;

        private Entry(MatchIndex index, Envelope envelope, int chain) {
            this.index = index;
            this.envelope = envelope;
            this.chain = chain;
            this.sibling = envelope.entry;
        }
    }

    private final boolean ignoresPeer;
    private final boolean ignoresTag;
    private final @Nullable Entry[] chains;

    MatchIndex(int capacity, boolean ignoresPeer, boolean ignoresTag) {
        this.ignoresPeer = ignoresPeer;
        this.ignoresTag = ignoresTag;
        this.chains = new Entry[primeFrom(capacity)];
    }

    /** Tags of any stride spread over a prime number of chains. */
    private static int primeFrom(int least) {
        int candidate = least | 1;
        for (int divisor = 3; divisor <= candidate / divisor; divisor += 2) {
            if (candidate % divisor != 0) continue;
            candidate += 2;
            divisor = 1;
        }
        return candidate;
    }

    private int chainOf(int context, int peer, int tag) {
        int start = (context * 0x9E3779B1 + (ignoresPeer ? 0 : peer)) * 0x85EBCA6B;
        return Integer.remainderUnsigned(start + (ignoresTag ? 0 : tag), chains.length);
    }

    void add(Envelope envelope) {
        Entry entry = new Entry(this, envelope, chainOf(envelope.context, envelope.peer, envelope.tag));
        envelope.entry = entry;
        Entry first = chains[entry.chain];
        if (first == null) {
            chains[entry.chain] = entry;
            return;
        }
        entry.next = first;
        entry.previous = first.previous;
        first.previous.next = entry;
        first.previous = entry;
    }

    /** Takes an envelope out of all the indexes that it is in. */
    static void removeFromAll(Envelope envelope) {
        for (Entry entry = envelope.entry; entry != null; entry = entry.sibling) {
            entry.previous.next = entry.next;
            entry.next.previous = entry.previous;
            @Nullable Entry[] chains = entry.index.chains;
            if (entry.equals(chains[entry.chain])) chains[entry.chain] = entry.next.equals(entry) ? null : entry.next;
        }
        envelope.entry = null;
    }

    /** The oldest envelope with these very numbers, but for those that this index ignores. */
    @Nullable
    Envelope oldest(int context, int peer, int tag) {
        Entry first = chains[chainOf(context, peer, tag)];
        for (Entry entry = first; entry != null; entry = entry.next.equals(first) ? null : entry.next) {
            Envelope found = entry.envelope;
            if (found.context == context && (ignoresPeer || found.peer == peer) && (ignoresTag || found.tag == tag))
                return found;
        }
        return null;
    }
}
