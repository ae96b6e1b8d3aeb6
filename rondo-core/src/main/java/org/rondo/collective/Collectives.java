package org.rondo.collective;

import org.jspecify.annotations.Nullable;
import org.rondo.matching.Group;
import org.rondo.memory.Memory;
import org.rondo.watch.CallSite;

/** Runs one team's collectives: over shared flags where that is possible, and otherwise over messages. */
public final class Collectives {
    /** A signature, the size of the whole and that of the part. */
    private static final int ENTRY_BYTES = 3 * Long.BYTES;

    private final Engine engine;
    private final Group group;
    private final @Nullable Board board;
    private final @Nullable FlagCollectives overFlags;
    private final Call blockingCall;
    private @Nullable Call survey;
    private long calls;

    Collectives(Engine engine, Group group, @Nullable Board board) {
        this.engine = engine;
        this.group = group;
        this.board = board;
        this.overFlags = board == null ? null : new FlagCollectives(board, engine.reducer);
        this.blockingCall = new Call(group);
    }

    /** The object in which to describe the next blocking call. */
    public Call call() {
        return blockingCall;
    }

    public void run(Call call) {
        call.number = ++calls;
        if (overFlags == null && (engine.strict || (call.pattern().hasParts() && !call.boundsKnown))) survey(call);
        if (overFlags == null && ShortAllReduce.suits(call)) engine.runShortAllReduce(call);
        else if (overFlags == null || !overFlags.tryRun(call)) engine.runOverMessages(call, call.hash());
        // Peers have told this rank of the windows that they closed, and flags overtake such messages.
        if (call.collective == Collective.WINDOW) engine.progress.catchUp();
        call.forget();
    }

    /** Starts a call that has an object of its own. */
    public Execution start(Call call) {
        call.number = ++calls;
        Execution execution = new Execution(engine, call);
        execution.begin(call, call.hash());
        // The check waits for a neighbour, which on a cluster would turn an extra call into a hang.
        execution.detach(
                engine.strict ? CallSite.here() : null, engine.strict || (board != null && !engine.isOnCluster()));
        if (board != null && engine.isOnCluster()) board.postStart(call);
        execution.advance();
        if (!execution.isDone()) engine.progress.add(execution);
        return execution;
    }

    /** Across hosts, does by messages what a round of flags does: shows every rank's call to every other. */
    private void survey(Call call) {
        if (survey == null) survey = Call.survey(call, ENTRY_BYTES, engine.buffers);
        Memory own = survey.source;
        Memory all = survey.target;
        own.setBits(0, Long.BYTES, call.signature);
        own.setBits(Long.BYTES, Long.BYTES, call.wholeBytes);
        own.setBits(2 * Long.BYTES, Long.BYTES, call.partBytes);
        survey.number = call.number;
        engine.runOverMessages(survey, Execution.SIGNATURES);
        for (int peer = 0; peer < group.size(); peer++) {
            long entry = (long) peer * ENTRY_BYTES;
            engine.agreement.compare(
                    call,
                    peer,
                    all.getBits(entry, Long.BYTES),
                    all.getBits(entry + Long.BYTES, Long.BYTES),
                    all.getBits(entry + 2 * Long.BYTES, Long.BYTES));
        }
    }

    /** This rank will make no more calls. It does not wait. */
    public void close() {
        if (board != null) board.depart();
    }
}
