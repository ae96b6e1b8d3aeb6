package org.rondo;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.rondo.collective.Call;
import org.rondo.collective.Collective;
import org.rondo.collective.Collectives;
import org.rondo.collective.Execution;
import org.rondo.gate.Hold;
import org.rondo.matching.Group;
import org.rondo.memory.Memory;
import org.rondo.memory.Overlap;
import org.rondo.reduce.Element;

/** Checks a team's collective calls, describes each as a {@link Call}, and runs it. */
final class TeamCollectives {
    private final Run run;
    private final Group group;
    private final Collectives collectives;
    private boolean closed;

    TeamCollectives(Run run, Group group, Collectives collectives) {
        this.run = run;
        this.group = group;
        this.collectives = collectives;
    }

    /** Every call begins with this, and one of several steps keeps it over them all. */
    Hold hold() {
        Hold hold = run.hold();
        if (!closed) return hold;
        hold.close();
        throw Arguments.closedTeam();
    }

    /** The object in which to describe a blocking call. */
    private Call blocking() {
        return collectives.call();
    }

    private void run(Call call) {
        call.within(run.progress.library());
        run.enter();
        if (run.recorder != null) run.recorder.begin(call, true);
        try {
            collectives.run(call);
        } catch (Throwable thrown) {
            throw run.fail(thrown);
        }
        run.exit();
    }

    /** Makes the next two steps one call in the statistics and the trace. */
    void joinSteps() {
        if (run.recorder != null) run.recorder.expectStep();
    }

    private Request start(Call call) {
        call.within(run.progress.library());
        run.enter();
        if (run.recorder != null) run.recorder.begin(call, false);
        Execution execution;
        try {
            execution = collectives.start(call);
        } catch (Throwable thrown) {
            throw run.fail(thrown);
        }
        run.exit();
        return run.requests.add(new Request(run, null, execution, false));
    }

    void close() {
        if (!closed) collectives.close();
        closed = true;
    }

    void barrier(Collective collective) {
        try (var _ = hold()) {
            run(describeBarrier(blocking(), collective));
        }
    }

    Request startBarrier() {
        try (var _ = hold()) {
            return start(describeBarrier(new Call(group), Collective.BARRIER));
        }
    }

    private static Call describeBarrier(Call call, Collective collective) {
        return call.of(collective, Element.BYTE, null, 0).on(Memory.EMPTY, Memory.EMPTY, 0, Call.ABSENT);
    }

    void broadcast(Collective collective, Span data, int root) {
        try (var _ = hold()) {
            run(describeBroadcast(blocking(), collective, data, root));
        }
    }

    Request startBroadcast(Span data, int root) {
        try (var _ = hold()) {
            return start(describeBroadcast(new Call(group), Collective.BROADCAST, data, root));
        }
    }

    private Call describeBroadcast(Call call, Collective collective, Span data, int root) {
        Arguments.root(group, root);
        boolean isRoot = group.rank() == root;
        Memory memory = isRoot ? Arguments.readable(data, "data") : Arguments.writable(data, "data");
        return call.of(collective, data.type.element, null, root)
                .on(isRoot ? memory : Memory.EMPTY, isRoot ? Memory.EMPTY : memory, memory.size(), Call.ABSENT);
    }

    void reduce(Span in, @Nullable Span out, Op op, int root) {
        try (var _ = hold()) {
            run(describeReduce(blocking(), in, out, op, root));
        }
    }

    Request startReduce(Span in, @Nullable Span out, Op op, int root) {
        try (var _ = hold()) {
            return start(describeReduce(new Call(group), in, out, op, root));
        }
    }

    private Call describeReduce(Call call, Span in, @Nullable Span out, Op op, int root) {
        Arguments.root(group, root);
        if (group.rank() == root && out == null) throw new NullPointerException("The span 'out' is null on the root");
        return reduction(call, Collective.REDUCE, in, group.rank() == root ? out : null, op, root);
    }

    void reduceOnAll(Collective collective, Span in, Span out, Op op) {
        try (var _ = hold()) {
            reduceHeld(collective, in, out, op);
        }
    }

    /** For a caller that has a {@link #hold}. */
    void reduceHeld(Collective collective, Span in, Span out, Op op) {
        run(describeOnAll(blocking(), collective, in, out, op));
    }

    Request startAllReduce(Span in, Span out, Op op) {
        try (var _ = hold()) {
            return start(describeOnAll(new Call(group), Collective.ALL_REDUCE, in, out, op));
        }
    }

    private Call describeOnAll(Call call, Collective collective, Span in, Span out, Op op) {
        return reduction(call, collective, in, requireNonNull(out, "The span 'out' is null"), op, 0);
    }

    private Call reduction(Call call, Collective collective, Span in, @Nullable Span out, Op op, int root) {
        Memory source = Arguments.readable(in, "in");
        op.operator.check(in.type.element, in.count);
        if (out != null) checkAlike(collective, in, out);
        return call.of(collective, in.type.element, op.operator, root)
                .on(source, out == null ? Memory.EMPTY : out.memory, source.size(), Call.ABSENT);
    }

    void shift(Span in, Span out, int distance) {
        exchange(Collective.SHIFT, in, out, Math.floorMod(distance, group.size()));
    }

    void allToAll(Span in, Span out) {
        if (in.count % group.size() != 0) {
            throw new IllegalArgumentException("allToAll needs a block for each of " + group.size()
                    + " ranks, but 'in' is " + in + ". For unequal blocks, pass a Partition.");
        }
        exchange(Collective.ALL_TO_ALL, in, out, 0);
    }

    private void exchange(Collective collective, Span in, Span out, int distance) {
        try (var _ = hold()) {
            Memory source = Arguments.readable(in, "in");
            Call call = blocking().of(collective, in.type.element, null, distance);
            if (checkAlike(collective, in, out)) source = run.spare.copyOf(source);
            run(call.on(source, out.memory, source.size(), Call.ABSENT));
        }
    }

    /** Returns whether they are the same span. */
    private static boolean checkAlike(Collective collective, Span in, Span out) {
        Arguments.writable(out, "out");
        if (!in.type.equals(out.type) || in.count != out.count) throw unlike(collective, in, out);
        Overlap overlap = Overlap.of(in.memory, out.memory, 0);
        if (overlap == Overlap.PARTIAL) {
            throw new IllegalArgumentException(
                    collective.label() + ": 'in' and 'out' overlap. They must be the same span or apart.");
        }
        return overlap == Overlap.SAME;
    }

    private static IllegalArgumentException unlike(Collective collective, Span in, Span out) {
        return new IllegalArgumentException(collective.label() + ": 'in' is " + in + " but 'out' is " + out
                + ". They must have the same type and count.");
    }

    /** A gather to {@code root}, or with {@link Team#NO_RANK} to all. */
    void join(Collective collective, Span part, @Nullable Span whole, int root, @Nullable Partition parts) {
        try (var _ = hold()) {
            Memory source = Arguments.readable(part, "part");
            boolean hasWhole = root == Team.NO_RANK || root == group.rank();
            Memory target = hasWhole ? Arguments.writable(whole, "whole") : Memory.EMPTY;
            Call call = blocking()
                    .of(collective, part.type.element, null, Math.max(0, root))
                    .on(source, target, hasWhole ? target.size() : Call.ABSENT, source.size());
            runOnParts(call, part, hasWhole ? whole : null, parts);
        }
    }

    void scatter(Collective collective, @Nullable Span whole, Span part, int root, @Nullable Partition parts) {
        try (var _ = hold()) {
            Arguments.root(group, root);
            boolean hasWhole = root == group.rank();
            Memory source = hasWhole ? Arguments.readable(whole, "whole") : Memory.EMPTY;
            Memory target = Arguments.writable(part, "part");
            Call call = blocking()
                    .of(collective, part.type.element, null, root)
                    .on(source, target, hasWhole ? source.size() : Call.ABSENT, target.size());
            runOnParts(call, part, hasWhole ? whole : null, parts);
        }
    }

    void reduceScatter(Span whole, Span part, Op op, @Nullable Partition parts) {
        try (var _ = hold()) {
            Memory source = Arguments.readable(whole, "whole");
            Memory target = Arguments.writable(part, "part");
            op.operator.check(part.type.element, part.count);
            Call call = blocking()
                    .of(Collective.REDUCE_SCATTER, part.type.element, op.operator, 0)
                    .on(source, target, source.size(), target.size());
            runOnParts(call, part, whole, parts);
        }
    }

    private void runOnParts(Call call, Span part, @Nullable Span whole, @Nullable Partition parts) {
        if (whole != null && (!part.type.equals(whole.type) || !canBePart(part.count, whole.count))) {
            throw new IllegalArgumentException(call.collective().label() + ": the part is " + part + ", which cannot be"
                    + " this rank's part of a whole that is " + whole);
        }
        if (parts != null) {
            Arguments.partition(group, parts);
            if (parts.count(group.rank()) != part.count || (whole != null && parts.total() != whole.count)) {
                throw new IllegalArgumentException(call.collective().label() + ": " + parts + " does not fit rank "
                        + group.rank() + ", whose part is " + part + (whole == null ? "" : " and whole " + whole));
            }
            call.partitioned(parts.bounds, part.type.byteSize());
        }
        run(call);
    }

    private boolean canBePart(long part, long whole) {
        return group.size() == 1 ? part == whole : part <= whole;
    }

    Parts allToAll(Span in, Partition sent) {
        try (var _ = hold()) {
            Memory source = Arguments.readable(in, "in");
            Arguments.partition(group, sent);
            if (sent.total() != in.count)
                throw new IllegalArgumentException("allToAll: " + sent + " does not cover " + in);
            long[] outgoing = new long[group.size()];
            long[] incoming = new long[group.size()];
            for (int rank = 0; rank < outgoing.length; rank++) outgoing[rank] = sent.count(rank);
            Memory sizes = Memory.of(outgoing);
            joinSteps();
            run(blocking()
                    .of(Collective.ALL_TO_ALL_SIZES, in.type.element, null, 0)
                    .on(sizes, Memory.of(incoming), sizes.size(), Call.ABSENT));
            Partition received = Partition.of(incoming);
            Span out = zeros(in.type, received.total());
            run(blocking()
                    .of(Collective.UNEVEN_ALL_TO_ALL, in.type.element, null, 0)
                    .on(source, out.memory, 0, Call.ABSENT)
                    .partitioned(sent.bounds, in.type.byteSize())
                    .receiving(received.times(in.type.byteSize()).bounds));
            return new Parts(out, received);
        }
    }

    /** An all-gather of parts whose sizes the ranks do not know. */
    Parts allGather(Collective sizes, Collective data, Span part) {
        try (var _ = hold()) {
            Arguments.readable(part, "part");
            joinSteps();
            Partition parts = Partition.of(allGatherLongs(sizes, part.type, part.count));
            Span whole = zeros(part.type, parts.total());
            join(data, part, whole, Team.NO_RANK, parts);
            return new Parts(whole, parts);
        }
    }

    /** Joins the same number of values from each rank. The ranks must agree on {@code about}. It needs a hold. */
    long[] allGatherLongs(Collective collective, DataType about, long... values) {
        long[] all = new long[values.length * group.size()];
        Memory own = Memory.of(values);
        Memory target = Memory.of(all);
        run(blocking()
                .of(collective, about.element, null, 0)
                .on(own, target, target.size(), own.size())
                .partitioned(Partition.even(group.size(), group.size()).bounds, (int) own.size()));
        return all;
    }

    /** Between the steps of one call, running out of memory strands the other ranks. */
    Span zeros(DataType type, long count) {
        try {
            return Span.zeros(type, count);
        } catch (OutOfMemoryError thrown) {
            throw run.fail(thrown);
        }
    }
}
