package org.rondo.window;

import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.rondo.backend.Backend;
import org.rondo.matching.Group;
import org.rondo.matching.Mailbox;
import org.rondo.matching.Progress;
import org.rondo.memory.Memory;
import org.rondo.reduce.Element;
import org.rondo.shared.LocalBackend;
import org.rondo.watch.Place;

/** What all of one rank's windows share, for one run. It keeps each region until every rank has closed its window. */
public final class Windows {
    /** A system property that makes windows on one machine work as they do on a cluster, as an aid to debugging. */
    private static final String OVER_MESSAGES = "rondo.window.messages";

    /** How many regions that peers still use are passed over before freeing is left for later. */
    private static final int MOST_PASSED_OVER = 16;

    final Mailbox mailbox;
    final Progress progress;
    final Accumulator accumulator = new Accumulator();

    /** Null on a cluster. */
    final @Nullable LocalBackend local;

    private final Backend backend;
    private final Predicate<Memory> usedByRequest;
    private final Set<Member> members = new LinkedHashSet<>();

    /** Those of the members that this rank has closed, in the order in which to look at them. */
    private final ArrayDeque<Member> closed = new ArrayDeque<>();

    public Windows(Backend backend, Mailbox mailbox, Progress progress, Predicate<Memory> usedByRequest) {
        this.backend = backend;
        this.mailbox = mailbox;
        this.progress = progress;
        this.usedByRequest = usedByRequest;
        this.local = backend instanceof LocalBackend shared ? shared : null;
    }

    /** Allocates a region with that many bytes of elements. Throws IllegalStateException if it cannot be had. */
    public Memory allocate(int ranks, long bytes) {
        long whole = Math.min(bytes, Long.MAX_VALUE / 2) + Region.headerBytes(ranks);
        freeDeserted(MOST_PASSED_OVER);
        try {
            return backend.allocate(whole);
        } catch (IllegalStateException refused) {
            freeDeserted(Integer.MAX_VALUE);
            return backend.allocate(whole);
        }
    }

    /** Takes back what {@link #allocate} returned, if no window came of it. */
    public void discard(Memory region) {
        backend.free(region);
    }

    /** Where peers find an allocated region, or {@link Memory#PRIVATE} if they must send messages. */
    public long addressOf(Memory region) {
        return local == null || Boolean.getBoolean(OVER_MESSAGES) ? Memory.PRIVATE : region.address();
    }

    /** Makes this rank's side of a window, from its own region and every member's address and count. */
    public Member join(Group group, Element type, Memory region, long[] addresses, long[] counts) {
        Member member = new Member(this, group, type, region, addresses, counts);
        members.add(member);
        return member;
    }

    void ring(int jobRank) {
        if (local != null) local.doorbells().ring(jobRank);
    }

    /** Closes this rank's side of a window. It does not wait. */
    public void leave(Member member) {
        member.depart();
        closed.addFirst(member);
        freeDeserted(MOST_PASSED_OVER);
    }

    private void freeDeserted(int mostPassedOver) {
        for (int left = closed.size(), passedOver = 0; left > 0 && passedOver < mostPassedOver; left--) {
            Member member = closed.removeFirst();
            if (member.isDeserted() && !usedByRequest.test(member.allocation)) {
                backend.free(member.allocation);
                members.remove(member);
            } else {
                closed.addLast(member);
                passedOver++;
            }
        }
    }

    /**
     * Serves the windows that work over messages until all their members are done with them, so that no such message is
     * sent or in flight when the back end ends the run.
     */
    public void endService() {
        List<Member> served = members.stream().filter(Member::isServed).toList();
        for (Member member : served) member.depart();
        for (Member member : served) {
            for (int idle = 0; !member.isDeserted(); ) idle = progress.step(idle, () -> Place.FINISHED);
        }
    }

    /** To be called once every rank has ended the run. */
    public void freeAll() {
        for (Member member : members) backend.free(member.allocation);
        members.clear();
        closed.clear();
    }
}
