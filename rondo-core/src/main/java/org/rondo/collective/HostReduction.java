package org.rondo.collective;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rondo.memory.Memory;
import org.rondo.reduce.ReductionTree;
import org.rondo.reduce.ReductionTree.Subtree;

/**
 * Plans a large reduction on hosts that have several ranks, so that only their partial results cross the network.
 *
 * <p>The data is cut into lanes, as many as the smallest host has ranks, and on each host one rank serves each lane. It
 * collects its host's operands and combines them as far as the {@link ReductionTree} allows. The lane is cut again, into a
 * slice for each host, whose server collects all partial results of that slice, finishes it and passes it on. All this is
 * done a piece of each lane at a time, which bounds the scratch.
 */
final class HostReduction {
    private static final long LEAST_PIECE_BYTES = 1 << 20;

    /** With many hosts the pieces grow, so that a slice is still worth a message. */
    private static final long LEAST_SLICE_BYTES = 16 << 10;

    private record Range(long start, long end) {
        long bytes() {
            return Math.max(0, end - start);
        }

        Range part(int index, int parts, long grain) {
            long grains = bytes() / grain;
            return new Range(start + grains * index / parts * grain, start + grains * (index + 1) / parts * grain);
        }

        Range within(Range other) {
            return new Range(Math.max(start, other.start), Math.min(end, other.end));
        }
    }

    /** Where the first byte of some range is. */
    private record Place(Memory memory, long offset) {
        Place after(long bytes) {
            return new Place(memory, offset + bytes);
        }
    }

    private final Plan plan;
    private final Call call;
    private final Hosts hosts;
    private final int host;
    private final int place;
    private final int lanes;
    private final long item;
    private final long pieceBytes;
    private final long sliceBytes;
    private final List<Subtree> subtrees;
    private final int[] merges;

    /** A piece for each rank of the host, and then a slice for each subtree. */
    private final Memory scratch;

    /** How much of each lane the earlier pieces took. */
    private long done;

    private HostReduction(Plan plan, Call call, Hosts hosts) {
        this.plan = plan;
        this.call = call;
        this.hosts = hosts;
        this.host = hosts.own();
        this.place = hosts.placeOf(call.rank());
        this.lanes = IntStream.range(0, hosts.count()).map(hosts::size).min().orElseThrow();
        this.item = call.itemBytes();
        long wanted = Math.max(LEAST_PIECE_BYTES, LEAST_SLICE_BYTES * hosts.count());
        this.pieceBytes = Math.clamp(wanted / item, 1, Math.ceilDiv(call.wholeBytes / item, lanes)) * item;
        this.sliceBytes = Math.ceilDiv(pieceBytes / item, hosts.count()) * item;
        this.subtrees = hosts.subtrees();
        this.merges = ReductionTree.fold(subtrees, call.size()).merges();
        this.scratch = plan.scratch(place < lanes ? hosts.size(host) * pieceBytes + subtrees.size() * sliceBytes : 0);
    }

    static void plan(Plan plan, Call call, Hosts hosts) {
        HostReduction reduction = new HostReduction(plan, call, hosts);
        for (; reduction.done * reduction.lanes < call.wholeBytes; reduction.done += reduction.pieceBytes)
            reduction.planPiece();
    }

    private void planPiece() {
        collectOperands();
        Place result = place < lanes ? finishSlice() : null;
        if (call.pattern() == Pattern.ALL_REDUCE) spread();
        else deliver(result);
    }

    private Range piece(int lane) {
        Range whole = new Range(0, call.wholeBytes).part(lane, lanes, item);
        return new Range(whole.start + done, whole.start + done + pieceBytes).within(whole);
    }

    private Range slice(int lane, int owner) {
        return piece(lane).part(owner, hosts.count(), item);
    }

    private void collectOperands() {
        for (int other = 0; other < hosts.size(host); other++) {
            if (other == place) continue;
            if (place < lanes) receive(hosts.member(host, other), collected(other), piece(place));
            if (other < lanes) send(hosts.member(host, other), in(call.source, piece(other)), piece(other));
        }
        plan.await();
    }

    /** Returns where this rank's slice of the result is. */
    private Place finishSlice() {
        Range own = slice(place, host);
        List<Place> partials = new ArrayList<>();
        for (int index = 0; index < subtrees.size(); index++) {
            int from = hosts.hostOf(subtrees.get(index).first());
            if (from == host) {
                partials.add(shareSubtree(subtrees.get(index)).after(own.start - piece(place).start));
            } else {
                partials.add(slot(index));
                receive(hosts.member(from, place), slot(index), own);
            }
        }
        plan.await();
        Place result = call.pattern() == Pattern.ALL_REDUCE ? in(call.target, own) : slot(0);
        if (own.bytes() > 0) fold(partials, result, own.bytes());
        return result;
    }

    /** Combines the operands of a subtree on this host, and sends the other hosts their slices of it. */
    private Place shareSubtree(Subtree subtree) {
        Range piece = piece(place);
        int first = hosts.placeOf(subtree.first());
        int count = subtree.end() - subtree.first();
        Place partial = count == 1 ? operand(first) : collected(first);
        if (count > 1 && piece.bytes() > 0) {
            for (int other = first; other < first + count; other++)
                plan.operand(operand(other).memory, operand(other).offset);
            plan.reduce(partial.memory, partial.offset, piece.bytes());
        }
        for (int step = 1; step < hosts.count(); step++) {
            int owner = (host + step) % hosts.count();
            Range slice = slice(place, owner);
            send(hosts.member(owner, place), partial.after(slice.start - piece.start), slice);
        }
        return partial;
    }

    /** Each merge leaves its result in the slot of the subtree that was pushed last, which is free by then. */
    private void fold(List<Place> partials, Place result, long bytes) {
        ArrayDeque<Place> stack = new ArrayDeque<>();
        for (int index = 0; index < partials.size(); index++) {
            Place top = partials.get(index);
            for (int merge = 0; merge < merges[index]; merge++) {
                Place left = stack.removeLast();
                plan.operand(left.memory, left.offset);
                plan.operand(top.memory, top.offset);
                top = index == partials.size() - 1 && stack.isEmpty() ? result : slot(index);
                plan.reduce(top.memory, top.offset, bytes);
            }
            stack.add(top);
        }
    }

    /** Each slice crosses to each other host once. */
    private void spread() {
        for (int step = 1; place < lanes && step < hosts.count(); step++) {
            int other = (host + step) % hosts.count();
            receive(hosts.member(other, place), in(call.target, slice(place, other)), slice(place, other));
            send(hosts.member(other, place), in(call.target, slice(place, host)), slice(place, host));
        }
        plan.await();
        for (int other = 0; other < hosts.size(host); other++) {
            if (other == place) continue;
            if (other < lanes) receive(hosts.member(host, other), in(call.target, piece(other)), piece(other));
            if (place < lanes) send(hosts.member(host, other), in(call.target, piece(place)), piece(place));
        }
    }

    /** Only one rank wants each byte of the result, so it goes straight there. */
    private void deliver(@Nullable Place result) {
        Range own = wanted(call.rank());
        for (int lane = 0; own.bytes() > 0 && lane < lanes; lane++) {
            for (int owner = 0; owner < hosts.count(); owner++) {
                Range part = slice(lane, owner).within(own);
                int from = hosts.member(owner, lane);
                if (from != call.rank()) receive(from, new Place(call.target, part.start - own.start), part);
            }
        }
        for (int to = 0; result != null && to < call.size(); to++) {
            Range slice = slice(place, host);
            Range part = slice.within(wanted(to));
            Place from = result.after(part.start - slice.start);
            if (to != call.rank()) send(to, from, part);
            else if (part.bytes() > 0)
                plan.copy(from.memory, from.offset, call.target, part.start - own.start, part.bytes());
        }
    }

    private Range wanted(int rank) {
        if (call.pattern() == Pattern.REDUCE_SCATTER) return new Range(call.start(rank), call.start(rank + 1));
        return new Range(0, rank == call.root ? call.wholeBytes : 0);
    }

    private Place operand(int member) {
        return member == place ? in(call.source, piece(place)) : collected(member);
    }

    private Place collected(int member) {
        return new Place(scratch, member * pieceBytes);
    }

    private Place slot(int subtree) {
        return new Place(scratch, hosts.size(host) * pieceBytes + subtree * sliceBytes);
    }

    private static Place in(Memory whole, Range range) {
        return new Place(whole, range.start);
    }

    private void send(int to, Place data, Range range) {
        if (range.bytes() > 0) plan.send(to, data.memory, data.offset, range.bytes());
    }

    private void receive(int from, Place into, Range range) {
        if (range.bytes() > 0) plan.receive(from, into.memory, into.offset, range.bytes());
    }
}
