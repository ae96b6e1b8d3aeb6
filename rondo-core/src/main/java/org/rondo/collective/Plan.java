package org.rondo.collective;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.rondo.memory.Memory;

/** One rank's steps in a collective over messages. It keeps its step objects, so that planning allocates nothing. */
final class Plan {
    /** A larger buffer is not worth keeping between calls. */
    private static final long MAX_KEPT_SCRATCH = 8 << 20;

    enum Action {
        SEND,
        RECEIVE,
        /** Waits for all sends and receives before it. */
        WAIT,
        /** Names what the next {@link #COPY} or {@link #REDUCE} reads. */
        OPERAND,
        COPY,
        REDUCE
    }

    static final class Step {
        Action action = Action.WAIT;
        int peer;
        Memory memory = Memory.EMPTY;
        long offset;
        long bytes;
    }

    private final LongFunction<Memory> buffers;
    private final List<Step> steps = new ArrayList<>();
    private int length;
    private Memory scratch = Memory.EMPTY;

    // See number.
    private int @Nullable [] numbered;
    private int numberedSize;
    private int firstNumbered;

    Plan(LongFunction<Memory> buffers) {
        this.buffers = buffers;
    }

    void build(Call call) {
        length = 0;
        switch (call.pattern()) {
            case BARRIER -> MovePlans.barrier(this, call);
            case SHIFT -> MovePlans.shift(this, call);
            case BROADCAST ->
                BroadcastPlans.broadcast(this, call, call.root, call.rank() == call.root ? call.source : call.target);
            case GATHER -> PartPlans.gather(this, call);
            case SCATTER -> PartPlans.scatter(this, call);
            case ALL_GATHER -> PartPlans.allGather(this, call);
            case ALL_TO_ALL -> MovePlans.allToAll(this, call);
            case UNEVEN_ALL_TO_ALL -> MovePlans.unevenAllToAll(this, call);
            case REDUCE, ALL_REDUCE, REDUCE_SCATTER -> ReducePlans.reduce(this, call);
            case SCAN, EXCLUSIVE_SCAN -> ReducePlans.scan(this, call);
        }
        await();
    }

    /**
     * The two regimes. Small data takes the fewest rounds. Large data takes the fewest bytes, once every rank's slice
     * is worth a message.
     */
    static boolean isLarge(long bytes, int ranks) {
        return bytes >= Math.max(16 << 10, 2048L * ranks);
    }

    /** Lets go of the call's data. */
    void clear() {
        for (int i = 0; i < length; i++) steps.get(i).memory = Memory.EMPTY;
        if (scratch.size() > MAX_KEPT_SCRATCH) scratch = Memory.EMPTY;
    }

    int length() {
        return length;
    }

    Step step(int index) {
        return steps.get(index);
    }

    /** The plan's one temporary buffer. */
    Memory scratch(long bytes) {
        if (scratch.size() < bytes) scratch = buffers.apply(bytes);
        return scratch;
    }

    /**
     * Makes the peers of the next steps count round {@code ranks}, or round the team if that is null, from the place
     * {@code first}. A size of 0 ends that.
     */
    void number(int @Nullable [] ranks, int size, int first) {
        numbered = ranks;
        numberedSize = size;
        firstNumbered = first;
    }

    private int rankOf(int peer) {
        if (numberedSize == 0) return peer;
        int place = (peer + firstNumbered) % numberedSize;
        return numbered == null ? place : numbered[place];
    }

    void send(int to, Memory memory, long offset, long bytes) {
        add(Action.SEND, rankOf(to), memory, offset, bytes);
    }

    void receive(int from, Memory memory, long offset, long bytes) {
        add(Action.RECEIVE, rankOf(from), memory, offset, bytes);
    }

    void await() {
        if (length > 0 && step(length - 1).action != Action.WAIT) add(Action.WAIT, 0, Memory.EMPTY, 0, 0);
    }

    void copy(Memory from, long fromOffset, Memory to, long toOffset, long bytes) {
        operand(from, fromOffset);
        add(Action.COPY, 0, to, toOffset, bytes);
    }

    void operand(Memory memory, long offset) {
        add(Action.OPERAND, 0, memory, offset, 0);
    }

    void reduce(Memory to, long offset, long bytes) {
        add(Action.REDUCE, 0, to, offset, bytes);
    }

    private void add(Action action, int peer, Memory memory, long offset, long bytes) {
        if (length == steps.size()) steps.add(new Step());
        Step step = steps.get(length++);
        step.action = action;
        step.peer = peer;
        step.memory = memory;
        step.offset = offset;
        step.bytes = bytes;
    }
}
