package org.rondo.collective;

import org.jspecify.annotations.Nullable;
import org.rondo.backend.SharedMemory;
import org.rondo.matching.Group;
import org.rondo.memory.Memory;
import org.rondo.shared.Doorbells;
import org.rondo.shared.Flags;

/**
 * One rank's view of the {@link Flags} of all members of a team. In a round, every rank posts its flag and waits for
 * all the others. The first round of a call also compares the calls, and shows each rank's data to its peers.
 */
final class Board {
    // How a rank shows its data. A round returns the union of all ranks' modes.
    /** The source is in the rank's slot. */
    static final int INLINE = 1;

    /** Peers use the rank's own memory, so it must wait for them in a second round. */
    static final int EXPOSED = 2;

    static final int SOURCE_PRIVATE = 4;
    static final int TARGET_PRIVATE = 8;

    /** A rank that never waits long must keep its messages moving all the same. On a cluster it polls in every call. */
    private static final int CALLS_PER_POLL = 64;

    private final Engine engine;
    private final SharedMemory shared;
    private final @Nullable Doorbells doorbells;
    private final Group group;
    private final Flags[] flags;
    private final Flags own;
    private final int rank;
    private int round;
    private int calls;
    private long sourceToken = Memory.PRIVATE;
    private long targetToken = Memory.PRIVATE;
    private boolean departed;

    Board(Engine engine, SharedMemory shared, Group group, Flags[] flags) {
        this.engine = engine;
        this.shared = shared;
        this.doorbells = engine.doorbells;
        this.group = group;
        this.flags = flags;
        this.rank = group.rank();
        this.own = flags[rank];
        this.round = own.lastRound();
    }

    Memory stage() {
        return shared.stage();
    }

    /** The first round of a call whose source fits the slot, and whose target is not shown. */
    int openInline(Call call) {
        long bytes = call.source.size();
        Memory.copy(call.source, 0, own.memory(), Flags.payloadOffset(round + 1, bytes), bytes);
        return open(call, INLINE);
    }

    /** The first round of a call that shows this rank's own memory, where peers can reach it. */
    int openExposed(Call call, @Nullable Memory source, @Nullable Memory target) {
        return open(call, expose(source, target));
    }

    /** Readies the next round, until {@link #withdraw}, and returns the mode for it. What is null is not shown. */
    int expose(@Nullable Memory source, @Nullable Memory target) {
        int mode = 0;
        if (source != null) {
            sourceToken = shared.expose(source, 0);
            mode |= sourceToken == Memory.PRIVATE ? SOURCE_PRIVATE : EXPOSED;
        }
        if (target != null) {
            targetToken = shared.expose(target, 0);
            mode |= targetToken == Memory.PRIVATE ? TARGET_PRIVATE : EXPOSED;
        }
        own.setTokens(round + 1, sourceToken, targetToken);
        return mode;
    }

    int open(Call call, int mode) {
        int now = ++round;
        own.post(now, mode, call.signature, call.wholeBytes, call.partBytes);
        own.prepare(now + 1);
        if (++calls % CALLS_PER_POLL == 0 || engine.isOnCluster()) engine.progress.catchUp();
        int modes = mode;
        for (int peer = 0; peer < flags.length; peer++) {
            if (peer == rank) {
                // A call agrees with itself, but its part must still be counted.
                if (call.partBytes != Call.ABSENT) {
                    engine.agreement.compare(call, peer, call.signature, call.wholeBytes, call.partBytes);
                }
                continue;
            }
            Flags other = await(peer, call);
            engine.agreement.compare(call, peer, other.signature(now), other.wholeBytes(now), other.partBytes(now));
            modes |= other.mode(now);
        }
        wakeOthers();
        return modes;
    }

    /** The second round: once it ends, no peer uses this rank's memory. */
    void close(Call call) {
        own.post(++round);
        for (int peer = 0; peer < flags.length; peer++) {
            if (peer != rank) await(peer, call);
        }
        wakeOthers();
        withdraw();
    }

    /** Takes the next round's place for good, so that a peer who makes one more call finds a mismatch. */
    void postNoCall() {
        own.setStartedCall(0);
        own.post(++round, 0, Signature.NO_CALL, Call.ABSENT, Call.ABSENT);
    }

    /** Shows a non-blocking call, which posts no round, to a peer that waits for one. */
    void postStart(Call call) {
        own.setStartedCall(call.number);
    }

    void withdraw() {
        shared.withdraw(sourceToken);
        shared.withdraw(targetToken);
        sourceToken = targetToken = Memory.PRIVATE;
    }

    private Flags await(int peer, Call call) {
        Flags other = flags[peer];
        int now = round;
        for (int polls = engine.progress.eagerPolls(); polls > 0; polls--) {
            if (other.isPosted(now)) return other;
        }
        call.awaitedPeer = peer;
        return awaitLong(other, call);
    }

    private Flags awaitLong(Flags other, Call call) {
        for (int idle = 0; !other.isPosted(round); idle = engine.progress.step(idle, call)) {
            // A peer posts this round before it starts any later call.
            if (other.startedCall() >= call.number && !other.isPosted(round)) throw engine.agreement.formsDiffer(call);
        }
        return other;
    }

    /** Nobody can go on before the round is complete, so only a rank that has seen it complete wakes sleepers. */
    private void wakeOthers() {
        if (doorbells == null) return;
        for (int peer = 0; peer < flags.length; peer++) {
            if (peer != rank) doorbells.ring(group.toJob(peer));
        }
    }

    /** The memory that holds a member's source. Valid between {@link #open} and the next round. */
    Memory source(Call call, int peer) {
        if (peer == rank) return call.source;
        Flags other = flags[peer];
        return isInline(other) ? other.memory() : shared.exposedMemory(group.toJob(peer), other.sourceToken(round));
    }

    /** Where in {@link #source} it starts, given its size. */
    long sourceOffset(int peer, long bytes) {
        if (peer == rank) return 0;
        Flags other = flags[peer];
        return isInline(other) ? Flags.payloadOffset(round, bytes) : shared.exposedOffset(other.sourceToken(round));
    }

    private boolean isInline(Flags other) {
        return other.mode(round) == INLINE;
    }

    Memory target(Call call, int peer) {
        return peer == rank ? call.target : shared.exposedMemory(group.toJob(peer), flags[peer].targetToken(round));
    }

    long targetOffset(int peer) {
        return peer == rank ? 0 : shared.exposedOffset(flags[peer].targetToken(round));
    }

    /** Tells every member, this rank included, that it will not read that member's flags again. */
    void depart() {
        if (departed) return;
        departed = true;
        for (Flags member : flags) member.depart();
    }

    boolean releaseIfDeserted() {
        if (own.departures() < flags.length) return false;
        release();
        return true;
    }

    void release() {
        shared.releaseBlock(own.memory());
    }
}
