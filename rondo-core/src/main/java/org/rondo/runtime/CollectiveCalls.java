package org.rondo.runtime;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rondo.collective.Call;
import org.rondo.collective.Collective;
import org.rondo.collective.Collectives;
import org.rondo.gate.Hold;
import org.rondo.matching.Group;
import org.rondo.matching.LibraryCalls;
import org.rondo.matching.Ongoing;
import org.rondo.memory.Memory;
import org.rondo.memory.Overlap;
import org.rondo.reduce.Element;
import org.rondo.reduce.Operator;
import org.rondo.trace.Activity;

/** Checks a team's collective calls on equal spans, describes each as a {@link Call}, and runs it. */
public final class CollectiveCalls {
    private final Run run;
    private final Group group;
    private final Collectives collectives;
    private boolean closed;

    /** Whether a thread is in a blocking call. Another can see that only while the first waits. */
    private boolean busy;

    private final Set<Integer> subteamTags = new HashSet<>();

    /** The outermost library call that is under way on this team. */
    private LibraryCalls.@Nullable Entry libraryCall;

    CollectiveCalls(Run run, Group group, Collectives collectives) {
        this.run = run;
        this.group = group;
        this.collectives = collectives;
    }

    /** Every call begins with this, and one of several steps keeps it over them all. */
    Hold hold() {
        Hold hold = run.hold();
        if (!closed && isFree()) return hold;
        hold.close();
        throw closed ? Arguments.closedTeam() : twoAtOnce();
    }

    /** The same for making a subteam, which meets only calls that make one with the same tag. */
    Hold holdForSubteam(int tag) {
        Hold hold = run.hold();
        if (!closed && !subteamTags.contains(tag)) return hold;
        hold.close();
        throw closed ? Arguments.closedTeam() : twoAtOnce();
    }

    private boolean isFree() {
        return !busy && (libraryCall == null || libraryCall.thread().equals(Thread.currentThread()));
    }

    private IllegalStateException twoAtOnce() {
        String other = libraryCall == null ? "a collective" : libraryCall.call().name();
        return new IllegalStateException(
                "Two collectives at once: another thread of rank " + run.rank() + " is in " + other + " on "
                        + group.name() + ". Let the threads take turns, or give each a duplicate() of the team.");
    }

    /** Keeps other threads' collectives off the team until {@link #endLibraryCall}, which needs the same entry. */
    void beginLibraryCall(LibraryCalls.Entry entry) {
        if (!isFree()) throw twoAtOnce();
        if (libraryCall == null) libraryCall = entry;
    }

    void endLibraryCall(LibraryCalls.Entry entry) {
        if (entry.equals(libraryCall)) libraryCall = null;
    }

    /** Runs the all-gather by which some of the team's ranks make a team of their own. */
    long[] allGatherAmong(Group chosen, int tag, int digest, long[] own) {
        long[] all;
        run.enter(Activity.SUBTEAM);
        subteamTags.add(tag);
        try {
            all = run.engine.allGatherAmong(chosen, tag, digest, own);
        } catch (Throwable thrown) {
            throw run.fail(thrown);
        }
        subteamTags.remove(tag);
        run.exit();
        return all;
    }

    /** The object in which to describe a blocking call. */
    Call blocking() {
        return collectives.call();
    }

    Call newCall() {
        return collectives.newCall();
    }

    void run(Call call) {
        call.within(run.progress.libraryCalls.current());
        run.enter();
        if (run.recorder != null) run.recorder.begin(call, true);
        busy = true;
        try {
            collectives.run(call);
        } catch (Throwable thrown) {
            throw run.fail(thrown);
        }
        busy = false;
        run.exit();
    }

    /** Makes the next two steps one call in the statistics and the trace. */
    void joinSteps() {
        if (run.recorder != null) run.recorder.expectStep();
    }

    RequestState start(Call call) {
        call.within(run.progress.libraryCalls.current());
        run.enter();
        if (run.recorder != null) run.recorder.begin(call, false);
        Ongoing execution;
        try {
            execution = collectives.start(call);
        } catch (Throwable thrown) {
            throw run.fail(thrown);
        }
        run.exit();
        RequestState request = new RequestState(run, null, execution, false);
        if (run.checks != null)
            run.checks.noteOther(request, execution.describe().text());
        return run.track(request);
    }

    /** A call that is under way may need the flags, which are then left to the collector. */
    void close() {
        if (busy) return;
        if (!closed) collectives.close();
        closed = true;
    }

    public void barrier(Collective collective) {
        try (var _ = hold()) {
            run(describeBarrier(blocking(), collective));
        }
    }

    public RequestState startBarrier() {
        try (var _ = hold()) {
            return start(describeBarrier(collectives.newCall(), Collective.BARRIER));
        }
    }

    private static Call describeBarrier(Call call, Collective collective) {
        return call.of(collective, Element.BYTE, null, 0).on(Memory.EMPTY, Memory.EMPTY, 0, Call.ABSENT);
    }

    public void broadcast(Collective collective, Buffer data, int root) {
        try (var _ = hold()) {
            run(describeBroadcast(blocking(), collective, data, root));
        }
    }

    public RequestState startBroadcast(Buffer data, int root) {
        try (var _ = hold()) {
            return start(describeBroadcast(collectives.newCall(), Collective.BROADCAST, data, root));
        }
    }

    private Call describeBroadcast(Call call, Collective collective, Buffer data, int root) {
        Arguments.root(group, root);
        boolean isRoot = group.rank() == root;
        Memory memory = isRoot ? Arguments.readable(data, "data") : Arguments.writable(data, "data");
        return call.of(collective, data.type(), null, root)
                .on(isRoot ? memory : Memory.EMPTY, isRoot ? Memory.EMPTY : memory, memory.size(), Call.ABSENT);
    }

    public void reduce(Buffer in, @Nullable Buffer out, Operator op, int root) {
        try (var _ = hold()) {
            run(describeReduce(blocking(), in, out, op, root));
        }
    }

    public RequestState startReduce(Buffer in, @Nullable Buffer out, Operator op, int root) {
        try (var _ = hold()) {
            return start(describeReduce(collectives.newCall(), in, out, op, root));
        }
    }

    private Call describeReduce(Call call, Buffer in, @Nullable Buffer out, Operator op, int root) {
        Arguments.root(group, root);
        if (group.rank() == root && out == null) throw new NullPointerException("The span 'out' is null on the root");
        return reduction(call, Collective.REDUCE, in, group.rank() == root ? out : null, op, root);
    }

    public void reduceOnAll(Collective collective, Buffer in, Buffer out, Operator op) {
        try (var _ = hold()) {
            reduceHeld(collective, in, out, op);
        }
    }

    /** For a caller that has a {@link #hold}. */
    void reduceHeld(Collective collective, Buffer in, Buffer out, Operator op) {
        run(describeOnAll(blocking(), collective, in, out, op));
    }

    public RequestState startAllReduce(Buffer in, Buffer out, Operator op) {
        try (var _ = hold()) {
            return start(describeOnAll(collectives.newCall(), Collective.ALL_REDUCE, in, out, op));
        }
    }

    private Call describeOnAll(Call call, Collective collective, Buffer in, Buffer out, Operator op) {
        return reduction(call, collective, in, requireNonNull(out, "The span 'out' is null"), op, 0);
    }

    private Call reduction(Call call, Collective collective, Buffer in, @Nullable Buffer out, Operator op, int root) {
        Memory source = Arguments.readable(in, "in");
        op.check(in.type(), in.count());
        if (out != null) checkAlike(collective, in, out);
        return call.of(collective, in.type(), op, root)
                .on(source, out == null ? Memory.EMPTY : out.memory(), source.size(), Call.ABSENT);
    }

    public void shift(Buffer in, Buffer out, int distance) {
        try (var _ = hold()) {
            run(describeExchange(blocking(), Collective.SHIFT, in, out, Math.floorMod(distance, group.size())));
        }
    }

    public void allToAll(Buffer in, Buffer out) {
        try (var _ = hold()) {
            run(describeExchange(blocking(), Collective.ALL_TO_ALL, in, out, 0));
        }
    }

    public RequestState startAllToAll(Buffer in, Buffer out) {
        try (var _ = hold()) {
            return start(describeExchange(collectives.newCall(), Collective.ALL_TO_ALL, in, out, 0));
        }
    }

    private Call describeExchange(Call call, Collective collective, Buffer in, Buffer out, int distance) {
        Memory source = Arguments.readable(in, "in");
        if (collective == Collective.ALL_TO_ALL && in.count() % group.size() != 0) {
            throw new IllegalArgumentException("allToAll needs a block for each of " + group.size()
                    + " ranks, but 'in' is " + in + ". For unequal blocks, pass a Partition.");
        }
        if (checkAlike(collective, in, out)) source = call.equals(blocking()) ? run.spareCopyOf(source) : source.copy();
        return call.of(collective, in.type(), null, distance).on(source, out.memory(), source.size(), Call.ABSENT);
    }

    /** Returns whether they are the same span. */
    private static boolean checkAlike(Collective collective, Buffer in, Buffer out) {
        Arguments.writable(out, "out");
        if (in.type() != out.type() || in.count() != out.count()) throw unlike(collective, in, out);
        Overlap overlap = Overlap.of(in.memory(), out.memory(), 0);
        if (overlap == Overlap.PARTIAL) {
            throw new IllegalArgumentException(
                    collective.label() + ": 'in' and 'out' overlap. They must be the same span or apart.");
        }
        return overlap == Overlap.SAME;
    }

    private static IllegalArgumentException unlike(Collective collective, Buffer in, Buffer out) {
        return new IllegalArgumentException(collective.label() + ": 'in' is " + in + " but 'out' is " + out
                + ". They must have the same type and count.");
    }
}
