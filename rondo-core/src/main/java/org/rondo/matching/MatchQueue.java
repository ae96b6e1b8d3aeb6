package org.rondo.matching;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the oldest envelope that matches. Wildcards may be in the entries (receives) or in the queries (for messages),
 * but not in both. It is a list, because the match is nearly always at its head; a search that goes far builds an
 * index, so that matching many envelopes in any order takes linear time.
 */
final class MatchQueue<E extends Envelope> {
    private static final int LONGEST_SEARCH = 32;

    // A pattern says which of source and tag are wildcards.
    private static final int ANY_SOURCE = 1;
    private static final int ANY_TAG = 2;
    private static final int PATTERNS = 4;

    private final boolean entriesHaveWildcards;
    private @Nullable Envelope first;
    private @Nullable Envelope last;
    private long tickets;
    private int size;
    /** By the pattern of the queries that each serves, and made at the first of them. */
    private final @Nullable MatchIndex[] indexes = new MatchIndex[PATTERNS];

    /** The size for which the indexes were made; 0 if there are none. */
    private int capacity;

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
        if (capacity != 0) index(envelope);
    }

    private void index(Envelope envelope) {
        if (size > 2 * capacity) dropIndexes();
        for (MatchIndex index : indexes) {
            if (index != null) index.add(envelope);
        }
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
        if (capacity == 0) return;
        MatchIndex.removeFromAll(envelope);
        if (size == 0) dropIndexes();
    }

    private void dropIndexes() {
        Arrays.fill(indexes, null);
        capacity = 0;
        for (Envelope envelope = first; envelope != null; envelope = envelope.next) envelope.entry = null;
    }

    @SuppressWarnings("unchecked")
    @Nullable
    E find(int context, int peer, int tag) {
        Envelope candidate = first;
        for (int steps = 0; candidate != null; candidate = candidate.next) {
            if (candidate.matches(context, peer, tag)) return (E) candidate;
            if (++steps == LONGEST_SEARCH) return (E) findInIndex(context, peer, tag);
        }
        return null;
    }

    private @Nullable Envelope findInIndex(int context, int peer, int tag) {
        MatchIndex index = indexFor((peer == Group.ANY_SOURCE ? ANY_SOURCE : 0) | (tag == Group.ANY_TAG ? ANY_TAG : 0));
        Envelope oldest = null;
        for (int pattern = 0; pattern < (entriesHaveWildcards ? PATTERNS : 1); pattern++) {
            Envelope found = index.oldest(
                    context,
                    (pattern & ANY_SOURCE) == 0 ? peer : Group.ANY_SOURCE,
                    (pattern & ANY_TAG) == 0 ? tag : Group.ANY_TAG);
            if (found != null && (oldest == null || found.ticket < oldest.ticket)) oldest = found;
        }
        return oldest;
    }

    private MatchIndex indexFor(int pattern) {
        MatchIndex index = indexes[pattern];
        if (index != null) return index;
        if (capacity == 0) capacity = 2 * size;
        index = new MatchIndex(capacity, (pattern & ANY_SOURCE) != 0, (pattern & ANY_TAG) != 0);
        for (Envelope envelope = first; envelope != null; envelope = envelope.next) index.add(envelope);
        indexes[pattern] = index;
        return index;
    }
}
