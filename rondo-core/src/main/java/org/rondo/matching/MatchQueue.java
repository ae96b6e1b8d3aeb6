package org.rondo.matching;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the oldest envelope that matches. Wildcards may be in the entries (receives) or in the queries (for messages),
 * but not in both. It is a list, because the match is nearly always at its head; a search that goes far builds an
 * index, so that matching many envelopes in any order takes linear time.
 */
final class MatchQueue<E extends Envelope> {
    private static final int LONGEST_SEARCH = 32;

    /** Each of source and tag is either itself or a wildcard. */
    private static final int PATTERNS = 4;

    private record Key(int context, int peer, int tag) {
        Key pattern(int pattern) {
            return new Key(
                    context, (pattern & 1) == 0 ? peer : Group.ANY_SOURCE, (pattern & 2) == 0 ? tag : Group.ANY_TAG);
        }
    }

    /** Stale once its envelope has left the queue. */
    private record Entry(Envelope envelope, long ticket) {}

    private final boolean entriesHaveWildcards;
    private @Nullable Envelope first;
    private @Nullable Envelope last;
    private long tickets;
    private int size;
    private @Nullable Map<Key, ArrayDeque<Entry>> index;
    private int removedSinceIndexing;

    MatchQueue(boolean entriesHaveWildcards) {
        this.entriesHaveWildcards = entriesHaveWildcards;
    }

    int size() {
        return size;
    }

    @SuppressWarnings("unchecked")
    @Nullable
    E first() {
        return (E) first;
    }

    void add(E envelope) {
        envelope.ticket = ++tickets;
        if (last == null) {
            first = envelope;
        } else {
            last.next = envelope;
            envelope.previous = last;
        }
        last = envelope;
        size++;
        if (index != null) addToIndex(index, envelope);
    }

    void remove(E envelope) {
        Envelope before = envelope.previous;
        Envelope after = envelope.next;
        if (before == null) first = after;
        else before.next = after;
        if (after == null) last = before;
        else after.previous = before;
        envelope.previous = null;
        envelope.next = null;
        envelope.ticket = 0;
        size--;
        // Dropping the index once it is mostly stale bounds its memory.
        if (index != null && ++removedSinceIndexing > 2 * size) index = null;
    }

    @SuppressWarnings("unchecked")
    @Nullable
    E find(int context, int peer, int tag) {
        Envelope candidate = first;
        for (int steps = 0; candidate != null; candidate = candidate.next) {
            if (candidate.matches(context, peer, tag)) return (E) candidate;
            if (++steps == LONGEST_SEARCH) return (E) findInIndex(new Key(context, peer, tag));
        }
        return null;
    }

    private @Nullable Envelope findInIndex(Key key) {
        if (index == null) {
            index = new HashMap<>();
            removedSinceIndexing = 0;
            for (Envelope envelope = first; envelope != null; envelope = envelope.next) addToIndex(index, envelope);
        }
        Envelope oldest = null;
        for (int pattern = 0; pattern < (entriesHaveWildcards ? PATTERNS : 1); pattern++) {
            Envelope found = oldestUnder(key.pattern(pattern));
            if (found != null && (oldest == null || found.ticket < oldest.ticket)) oldest = found;
        }
        return oldest;
    }

    private @Nullable Envelope oldestUnder(Key key) {
        ArrayDeque<Entry> entries = requireNonNull(index).get(key);
        for (; entries != null && !entries.isEmpty(); entries.removeFirst()) {
            Entry entry = entries.getFirst();
            if (entry.envelope.ticket == entry.ticket) return entry.envelope;
        }
        return null;
    }

    private void addToIndex(Map<Key, ArrayDeque<Entry>> buckets, Envelope envelope) {
        Key key = new Key(envelope.context, envelope.peer, envelope.tag);
        Entry entry = new Entry(envelope, envelope.ticket);
        for (int pattern = 0; pattern < (entriesHaveWildcards ? 1 : PATTERNS); pattern++) {
            buckets.computeIfAbsent(key.pattern(pattern), _ -> new ArrayDeque<>(1))
                    .add(entry);
        }
    }
}
