package org.rondo.window;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Wait;
import org.rondo.matching.Choices;
import org.rondo.matching.Group;
import org.rondo.memory.Memory;
import org.rondo.reduce.Element;

/** One rank's side of one window: its region, its ways to all regions, the locks it holds and the signals it took. */
public final class Member {
    final Memory allocation;
    private final Windows windows;
    private final Group group;
    private final Region own;
    private final Target[] targets;

    /** Null if all ranks reach all regions directly. */
    private final @Nullable Channel channel;

    private final BitSet held = new BitSet();
    private final BitSet heldShared = new BitSet();
    /** For each region, the id of the thread that has taken its lock or waits for it, or 0. */
    private final long[] lockers;

    // For each region, the tickets by which the threads take turns.
    private final int[] nextTurn;
    private final int[] presentTurn;

    private final long[] signalsTaken;
    private int lastSignaller;
    private boolean departed;

    Member(Windows windows, Group group, Element type, Memory allocation, @Nullable Memory outside, Site[] sites) {
        int ranks = group.size();
        this.windows = windows;
        this.group = group;
        this.allocation = allocation;
        this.own = new Region(allocation, ranks, type, outside);
        this.targets = new Target[ranks];
        this.lockers = new long[ranks];
        this.nextTurn = new int[ranks];
        this.presentTurn = new int[ranks];
        this.signalsTaken = new long[ranks];
        int neighbors = 0;
        for (int rank = 0; rank < ranks; rank++) neighbors += windows.topology.isLocal(group.toJob(rank)) ? 1 : 0;
        boolean direct = neighbors == ranks && Arrays.stream(sites).noneMatch(site -> site.header() == Memory.PRIVATE);
        this.channel = direct ? null : new Channel(windows.mailbox, group);
        for (int rank = 0; rank < ranks; rank++) {
            if (rank == group.rank()) {
                targets[rank] = new DirectTarget(windows, group, rank, own);
            } else if (channel != null
                    && (sites[rank].header() == Memory.PRIVATE || !windows.topology.isLocal(group.toJob(rank)))) {
                targets[rank] = new RemoteTarget(windows, channel, rank);
            } else {
                targets[rank] = new DirectTarget(windows, group, rank, view(sites[rank], type));
            }
        }
        int clients = ranks - (sites[group.rank()].header() == Memory.PRIVATE ? 1 : neighbors);
        if (channel != null) windows.progress.add(new Server(windows, channel, own, clients));
    }

    private Region view(Site site, Element type) {
        boolean behind = site.elements() == Site.BEHIND_HEADER;
        Memory whole =
                windows.memory.view(site.header(), Region.headerBytes(group.size()) + (behind ? site.bytes() : 0));
        return new Region(
                whole, group.size(), type, behind ? null : windows.memory.view(site.elements(), site.bytes()));
    }

    /** The elements of this rank's region. */
    public Memory elements() {
        return own.data;
    }

    /** Also serves the other ranks, for which a rank that polls its own region may be waiting. */
    public Target target(int rank) {
        if (channel != null && rank == group.rank()) windows.progress.poll();
        return targets[rank];
    }

    public boolean holds(int rank) {
        return held.get(rank);
    }

    public boolean isLockedByThisThread(int rank) {
        return lockers[rank] == Thread.currentThread().threadId();
    }

    /** A lock is the rank's, so its threads take turns at it. */
    public void lock(int rank, boolean shared) {
        int turn = nextTurn[rank]++;
        if (turn != presentTurn[rank]) {
            String call = shared ? "lockShared" : "lock";
            windows.await(() -> turn == presentTurn[rank], new WindowWait(Wait.Kind.LOCK, call, group, rank, null));
        }
        lockers[rank] = Thread.currentThread().threadId();
        target(rank).lock(shared);
        held.set(rank);
        heldShared.set(rank, shared);
    }

    public void unlock(int rank) {
        held.clear(rank);
        lockers[rank] = 0;
        presentTurn[rank]++;
        targets[rank].unlock(heldShared.get(rank));
        // This rank may not be inside Rondo again for long, so the next holder must be told now.
        if (channel != null) windows.progress.poll();
    }

    /** Waits for one signal, and returns who gave it. */
    public int awaitSignal(int from) {
        Choices choices = windows.progress.choices;
        if (choices != null && from == Group.ANY_SOURCE) return chooseSignal(choices);
        int source = takeSignal(from);
        if (source != Group.NO_RANK) return source;
        WindowWait wait = new WindowWait(Wait.Kind.SIGNAL, "awaitSignal", group, from, null);
        windows.await(() -> hasSignal(from), wait);
        return takeSignal(from);
    }

    private int chooseSignal(Choices choices) {
        int[] ready = {};
        // Another thread of the rank may take the signal before the turn.
        while (ready.length == 0) {
            windows.await(
                    () -> hasSignal(Group.ANY_SOURCE),
                    new WindowWait(Wait.Kind.SIGNAL, "awaitSignal", group, Group.ANY_SOURCE, null));
            windows.awaitTurn(group, "awaitSignal(ANY_SOURCE)");
            ready = IntStream.range(0, targets.length).filter(this::hasSignal).toArray();
        }
        int source = ready[choices.pick(ready.length)];
        choices.note("awaitSignal(ANY_SOURCE) met rank " + group.toJob(source));
        return takeSignal(source);
    }

    private boolean hasSignal(int from) {
        if (from != Group.ANY_SOURCE) return own.signals(from) != signalsTaken[from];
        for (int rank = 0; rank < targets.length; rank++) {
            if (hasSignal(rank)) return true;
        }
        return false;
    }

    /** Any source means the next in turn, so that none is starved. */
    private int takeSignal(int from) {
        if (from != Group.ANY_SOURCE) {
            if (!hasSignal(from)) return Group.NO_RANK;
            signalsTaken[from]++;
            return from;
        }
        for (int tried = 0; tried < targets.length; tried++) {
            lastSignaller = (lastSignaller + 1) % targets.length;
            if (takeSignal(lastSignaller) != Group.NO_RANK) return lastSignaller;
        }
        return Group.NO_RANK;
    }

    /** Releases this rank's locks, and tells all members that it will not touch their regions again. It does not wait. */
    void depart() {
        if (departed) return;
        departed = true;
        while (!held.isEmpty()) unlock(held.nextSetBit(0));
        for (Target target : targets) target.depart();
    }

    boolean isServed() {
        return channel != null;
    }

    /** Whether no rank, this one included, needs this rank's region or attention any more. */
    boolean isDeserted() {
        return own.departures() == targets.length && (channel == null || channel.backlog() == 0);
    }
}
