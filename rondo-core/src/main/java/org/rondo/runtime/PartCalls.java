package org.rondo.runtime;

import org.jspecify.annotations.Nullable;
import org.rondo.collective.Call;
import org.rondo.collective.Collective;
import org.rondo.matching.Group;
import org.rondo.memory.Memory;
import org.rondo.memory.Overlap;
import org.rondo.reduce.Element;
import org.rondo.reduce.Operator;

/**
 * Checks and runs a team's collective calls in which ranks have parts of any size. A partition is given by its
 * {@link Bounds}, in elements.
 */
public final class PartCalls {
    /** Every rank's part, joined. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Joined(Buffer whole, long[] bounds) {}

    private final Run run;
    private final Group group;
    private final CollectiveCalls calls;

    PartCalls(Run run, Group group, CollectiveCalls calls) {
        this.run = run;
        this.group = group;
        this.calls = calls;
    }

    public void gather(Collective collective, Buffer part, @Nullable Buffer whole, int root, long @Nullable [] parts) {
        try (var _ = calls.hold()) {
            calls.run(describeGather(calls.blocking(), collective, part, whole, root, parts));
        }
    }

    /** With no partition the parts must be equal, since a non-blocking call cannot ask for their sizes first. */
    public RequestState startGather(
            Collective collective, Buffer part, @Nullable Buffer whole, int root, long @Nullable [] parts) {
        try (var _ = calls.hold()) {
            return calls.start(describeGather(calls.newCall(), collective, part, whole, root, orEqual(parts, part)));
        }
    }

    private long[] orEqual(long @Nullable [] parts, Buffer part) {
        Arguments.readable(part, "part");
        return parts != null ? parts : Bounds.equal(part.count(), group.size());
    }

    private Call describeGather(
            Call call, Collective collective, Buffer part, @Nullable Buffer whole, int root, long @Nullable [] parts) {
        Arguments.root(group, root);
        Memory source = Arguments.readable(part, "part");
        boolean hasWhole = !collective.hasRoot() || root == group.rank();
        Memory target = hasWhole ? Arguments.writable(whole, "whole") : Memory.EMPTY;
        call.of(collective, part.type(), null, root)
                .on(source, target, hasWhole ? target.size() : Call.ABSENT, source.size());
        return withParts(call, part, hasWhole ? whole : null, parts);
    }

    public void scatter(Collective collective, @Nullable Buffer whole, Buffer part, int root, long @Nullable [] parts) {
        try (var _ = calls.hold()) {
            calls.run(describeScatter(calls.blocking(), collective, whole, part, root, parts));
        }
    }

    public RequestState startScatter(@Nullable Buffer whole, Buffer part, int root, long @Nullable [] parts) {
        try (var _ = calls.hold()) {
            return calls.start(
                    describeScatter(calls.newCall(), Collective.SCATTER, whole, part, root, orEqual(parts, part)));
        }
    }

    private Call describeScatter(
            Call call, Collective collective, @Nullable Buffer whole, Buffer part, int root, long @Nullable [] parts) {
        Arguments.root(group, root);
        boolean hasWhole = root == group.rank();
        Memory source = hasWhole ? Arguments.readable(whole, "whole") : Memory.EMPTY;
        Memory target = Arguments.writable(part, "part");
        call.of(collective, part.type(), null, root)
                .on(source, target, hasWhole ? source.size() : Call.ABSENT, target.size());
        return withParts(call, part, hasWhole ? whole : null, parts);
    }

    public void reduceScatter(Buffer whole, Buffer part, Operator op, long @Nullable [] parts) {
        try (var _ = calls.hold()) {
            Memory source = Arguments.readable(whole, "whole");
            Memory target = Arguments.writable(part, "part");
            op.check(part.type(), part.count());
            Call call = calls.blocking()
                    .of(Collective.REDUCE_SCATTER, part.type(), op, 0)
                    .on(source, target, source.size(), target.size());
            calls.run(withParts(call, part, whole, parts));
        }
    }

    private Call withParts(Call call, Buffer part, @Nullable Buffer whole, long @Nullable [] parts) {
        if (whole != null && (part.type() != whole.type() || !canBePart(part.count(), whole.count()))) {
            throw new IllegalArgumentException(call.collective().label() + ": the part is " + part + ", which cannot be"
                    + " this rank's part of a whole that is " + whole);
        }
        if (parts == null) return call;
        Arguments.partition(group, parts);
        if (Bounds.count(parts, group.rank()) != part.count()
                || (whole != null && Bounds.total(parts) != whole.count())) {
            throw new IllegalArgumentException(
                    call.collective().label() + ": " + Bounds.describe(parts) + " does not fit rank " + group.rank()
                            + ", whose part is " + part + (whole == null ? "" : " and whole " + whole));
        }
        return call.partitioned(parts, part.type().bytes());
    }

    private boolean canBePart(long part, long whole) {
        return group.size() == 1 ? part == whole : part <= whole;
    }

    /** An exchange of blocks whose sizes only their senders know. */
    public Joined allToAll(Buffer in, long[] sent) {
        try (var _ = calls.hold()) {
            Arguments.readable(in, "in");
            checkCovers(sent, in);
            long[] outgoing = new long[group.size()];
            long[] incoming = new long[group.size()];
            for (int rank = 0; rank < outgoing.length; rank++) outgoing[rank] = Bounds.count(sent, rank);
            Memory sizes = Memory.of(outgoing);
            calls.joinSteps();
            calls.run(calls.blocking()
                    .of(Collective.ALL_TO_ALL_SIZES, in.type(), null, 0)
                    .on(sizes, Memory.of(incoming), sizes.size(), Call.ABSENT));
            long[] received = Bounds.of(incoming);
            Buffer out = zeros(in.type(), Bounds.total(received));
            calls.run(describeBlocks(calls.blocking(), Collective.UNEVEN_ALL_TO_ALL, in, sent, out, received));
            return new Joined(out, received);
        }
    }

    public void allToAll(Buffer in, long[] sent, Buffer out, long[] received) {
        try (var _ = calls.hold()) {
            checkBlocks(in, sent, out, received);
            calls.run(describeBlocks(calls.blocking(), Collective.PARTITIONED_ALL_TO_ALL, in, sent, out, received));
        }
    }

    public RequestState startAllToAll(Buffer in, long[] sent, Buffer out, long[] received) {
        try (var _ = calls.hold()) {
            checkBlocks(in, sent, out, received);
            return calls.start(
                    describeBlocks(calls.newCall(), Collective.PARTITIONED_ALL_TO_ALL, in, sent, out, received));
        }
    }

    private void checkBlocks(Buffer in, long[] sent, Buffer out, long[] received) {
        Arguments.readable(in, "in");
        checkCovers(sent, in);
        Arguments.writable(out, "out");
        checkCovers(received, out);
        if (in.type() != out.type()) {
            throw new IllegalArgumentException(
                    "allToAll: 'in' is " + in + " but 'out' is " + out + ". They must have the same type.");
        }
        if (in.count() > 0 && out.count() > 0 && Overlap.of(in.memory(), out.memory(), 0) != Overlap.NONE) {
            throw new IllegalArgumentException(
                    "allToAll: 'in' and 'out' overlap. With blocks of any sizes, they must be apart.");
        }
        long own = Bounds.count(sent, group.rank());
        if (own != Bounds.count(received, group.rank())) {
            throw new IllegalArgumentException("allToAll: rank " + group.rank() + " sends itself " + own
                    + " elements, but receives " + Bounds.count(received, group.rank()) + " from itself");
        }
    }

    private void checkCovers(long[] parts, Buffer span) {
        Arguments.partition(group, parts);
        if (Bounds.total(parts) != span.count()) {
            throw new IllegalArgumentException("allToAll: " + Bounds.describe(parts) + " does not cover " + span);
        }
    }

    private static Call describeBlocks(
            Call call, Collective collective, Buffer in, long[] sent, Buffer out, long[] received) {
        return call.of(collective, in.type(), null, 0)
                .on(in.memory(), out.memory(), 0, Call.ABSENT)
                .partitioned(sent, in.type().bytes())
                .receiving(Bounds.times(received, in.type().bytes()));
    }

    /** An all-gather of parts whose sizes the ranks do not know. */
    public Joined allGather(Collective sizes, Collective data, Buffer part) {
        try (var _ = calls.hold()) {
            Arguments.readable(part, "part");
            calls.joinSteps();
            long[] parts = Bounds.of(allGatherLongs(sizes, part.type(), part.count()));
            Buffer whole = zeros(part.type(), Bounds.total(parts));
            gather(data, part, whole, 0, parts);
            return new Joined(whole, parts);
        }
    }

    /** Joins the same number of values from each rank. The ranks must agree on {@code about}. It needs a hold. */
    long[] allGatherLongs(Collective collective, Element about, long... values) {
        long[] all = new long[values.length * group.size()];
        Memory own = Memory.of(values);
        Memory target = Memory.of(all);
        calls.run(calls.blocking()
                .of(collective, about, null, 0)
                .on(own, target, target.size(), own.size())
                .partitioned(Bounds.equal(1, group.size()), (int) own.size()));
        return all;
    }

    /** Between the steps of one call, running out of memory strands the other ranks. */
    Buffer zeros(Element type, long count) {
        try {
            return new Buffer(Memory.zeros(Math.multiplyExact(count, type.bytes())), type, count);
        } catch (OutOfMemoryError thrown) {
            throw run.fail(thrown);
        }
    }
}
