package org.rondo.window;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Wait;
import org.rondo.matching.Group;
import org.rondo.matching.Mailbox;
import org.rondo.matching.Progress;
import org.rondo.memory.Memory;
import org.rondo.reduce.Element;
import org.rondo.spi.Condition;
import org.rondo.spi.Doorbell;
import org.rondo.spi.Endpoint;
import org.rondo.spi.SharedMemory;
import org.rondo.spi.Topology;

/** What all of one rank's windows share, for one run. It keeps each region until every rank has closed its window. */
public final class Windows {
    /** A system property that makes windows on one machine work as they do between hosts, as an aid to debugging. */
    private static final String OVER_MESSAGES = "rondo.window.messages";

    /** How many regions that peers still use are passed over before freeing is left for later. */
    private static final int MOST_PASSED_OVER = 16;

    final Mailbox mailbox;
    final Progress progress;
    final Accumulator accumulator = new Accumulator();

    final Topology topology;
    final SharedMemory memory;

    private final Doorbell doorbell;
    private final Predicate<Memory> usedByRequest;
    private final Set<Member> members = new LinkedHashSet<>();

    private final SequencedSet<Member> serving = new LinkedHashSet<>();

    /** The team of the window of each call that waits. */
    private final List<Group> awaited = new ArrayList<>();

    /** Those of the members that this rank has closed, in the order in which to look at them. */
    private final ArrayDeque<Member> closed = new ArrayDeque<>();

    public Windows(Endpoint endpoint, Mailbox mailbox, Progress progress, Predicate<Memory> usedByRequest) {
        this.topology = endpoint.topology();
        this.memory = endpoint.memory();
        this.doorbell = endpoint.doorbell();
        this.mailbox = mailbox;
        this.progress = progress;
        this.usedByRequest = usedByRequest;
    }

    /** Allocates a region with that many bytes of elements. Throws IllegalStateException if it cannot be had. */
    public Memory allocate(int ranks, long bytes) {
        long whole = Math.min(bytes, Long.MAX_VALUE / 2) + Region.headerBytes(ranks);
        freeDeserted(MOST_PASSED_OVER);
        try {
            return memory.allocate(whole);
        } catch (IllegalStateException refused) {
            freeDeserted(Integer.MAX_VALUE);
            return memory.allocate(whole);
        }
    }

    /** Takes back what {@link #allocate} returned, if no window came of it. */
    public void discard(Memory region) {
        memory.free(region);
    }

    /** That of an allocated region, whose elements are {@code outside} if that is not null. */
    public Site siteOf(Memory region, @Nullable Memory outside, long bytes) {
        long elements = outside == null ? Site.BEHIND_HEADER : memory.addressOfCollected(outside);
        boolean hidden = elements == Memory.PRIVATE || Boolean.getBoolean(OVER_MESSAGES);
        return new Site(hidden ? Memory.PRIVATE : memory.addressOf(region), elements, bytes);
    }

    /** Makes this rank's side of a window, from its own region and every member's site. */
    public Member join(Group group, Element type, Memory region, @Nullable Memory outside, Site[] sites) {
        Member member = new Member(this, group, type, region, outside, sites);
        members.add(member);
        if (member.isServed()) serving.add(member);
        return member;
    }

    void ring(int jobRank) {
        if (topology.isLocal(jobRank)) doorbell.ring(topology.localIndex(jobRank));
    }

    void ringAll(Group group) {
        for (int rank = 0; rank < group.size(); rank++) ring(group.toJob(rank));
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
                memory.free(member.allocation);
                members.remove(member);
                if (member.isServed()) serving.remove(member);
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
        for (Member member : served) progress.await(member::isDeserted, () -> Wait.FINISHED);
    }

    /** Whether other ranks may send commands that this one must carry out, or wait for those that it has given. */
    public boolean isServing() {
        while (!serving.isEmpty() && serving.getLast().isDeserted()) serving.removeLast();
        return !serving.isEmpty();
    }

    /** The same as a guess, which any thread may make. */
    public boolean mayBeServing() {
        return !serving.isEmpty();
    }

    void await(Condition over, WindowWait what) {
        awaited.add(what.group());
        progress.await(over, what);
        awaited.remove(what.group());
    }

    /** Under a seed, holds a call of the window of this team back until it is chosen. */
    public void awaitTurn(Group group, String call) {
        awaited.add(group);
        requireNonNull(progress.choices).awaitTurnToAct(call);
        awaited.remove(group);
    }

    /** Whether a thread waits in a call of the window of this team. */
    public boolean isAwaited(Group group) {
        return awaited.contains(group);
    }

    /** To be called once every rank has ended the run. */
    public void freeAll() {
        for (Member member : members) memory.free(member.allocation);
        members.clear();
        closed.clear();
        serving.clear();
    }
}
