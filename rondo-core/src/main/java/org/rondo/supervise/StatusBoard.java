package org.rondo.supervise;

import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Failure;
import org.rondo.fault.Wait;
import org.rondo.memory.Memory;
import org.rondo.memory.Words;

/**
 * What the ranks of a domain, and their launcher, share about the job's health. Ranks are local indexes, and each word
 * names its writer. It holds three protocols:
 *
 * <ul>
 *   <li>The first failure. Whoever swaps {@code PUBLISHER} from 0 writes it, and {@code FAILED} last.
 *   <li>A rank's long wait, under a sequence lock: its stamp is odd while it writes, and never goes back.
 *   <li>A rank's answer, which it writes once, with the length last.
 * </ul>
 */
public final class StatusBoard {
    /** The stamp of a rank whose process has ended. */
    static final long EXITED = Long.MAX_VALUE - 1;

    // The header.
    /** Any rank, atomically: one has asked that its failure be the first of all domains. */
    private static final int CLAIMED = 0;

    private static final int PUBLISHER = 4;
    private static final int FAILED = 8;

    /** Whoever keeps the time limit: asks all ranks where they are. */
    private static final int ROLL_CALL = 12;

    // A rank's block, which only that rank writes; but for EXITED, which is the launcher's.
    private static final int STAMP = 0;

    /** How often it has looked for work in vain during long waits. */
    private static final int POLLS = 8;

    /** Its share in what is on its way between domains, as of the stamp. */
    private static final int IN_FLIGHT = 16;

    /** How many meetings at the ends of runs it has reached. */
    private static final int PHASE = 24;

    private static final int IN_RUN = 32;
    private static final int RECORD_BYTES = Math.ceilDiv(Integer.BYTES + Wait.MAX_BYTES, Words.APART) * Words.APART;
    private static final int WAIT = Words.APART;

    /** Where it has come to stay: at a roll call, a mismatch or its exit. */
    private static final int ANSWER = WAIT + RECORD_BYTES;

    private static final int RANK_BYTES = ANSWER + RECORD_BYTES;

    private final Words words;
    private final int ranks;
    private final boolean inOneJvm;

    /** The failure as it was raised, with its cause, if that was through this object. Threads share one. */
    private volatile @Nullable Failure raised;

    public StatusBoard(Memory memory, int ranks) {
        this.words = new Words(memory);
        this.ranks = ranks;
        this.inOneJvm = memory.size() == bytesInOneJvm(ranks);
    }

    /** The failure comes after the ranks' blocks. */
    public static long bytes(int ranks, int jobRanks) {
        return block(ranks) + Integer.BYTES + Failure.maxBytes(jobRanks);
    }

    /** Ranks that share this very object need no room for the failure. */
    public static long bytesInOneJvm(int ranks) {
        return block(ranks);
    }

    private static long block(int rank) {
        return Words.APART + (long) rank * RANK_BYTES;
    }

    public int ranks() {
        return ranks;
    }

    public boolean hasFailed() {
        return words.getIntAcquire(FAILED) != 0;
    }

    /** Returns false if another rank has claimed already. */
    boolean claim() {
        return words.compareAndSetInt(CLAIMED, 0, 1);
    }

    boolean isClaimed() {
        return words.getIntAcquire(CLAIMED) != 0;
    }

    /** Makes it the job's failure. Returns false if another came first. */
    public boolean publish(Failure failure) {
        if (words.getIntAcquire(PUBLISHER) != 0) return false;
        // Whatever can throw comes before the swap, so that the winner always publishes.
        byte[] encoded = failure.encode();
        if (!words.compareAndSetInt(PUBLISHER, 0, 1)) return false;
        raised = failure;
        try {
            if (!inOneJvm) words.setBytes(block(ranks), encoded);
        } finally {
            words.setIntRelease(FAILED, 1);
        }
        return true;
    }

    public @Nullable Failure failure() {
        if (!hasFailed()) return null;
        Failure known = raised;
        return known != null ? known : Failure.decode(ByteBuffer.wrap(words.getBytes(block(ranks))));
    }

    public void startRollCall() {
        words.setIntRelease(ROLL_CALL, 1);
    }

    boolean isRollCall() {
        return words.getIntAcquire(ROLL_CALL) != 0;
    }

    /** Only the first counts. The rank's threads must take turns. */
    void answer(int rank, Wait wait) {
        if (words.getInt(block(rank) + ANSWER) == 0) words.setBytes(block(rank) + ANSWER, wait.encode());
    }

    public @Nullable Wait answerOf(int rank) {
        if (hasExited(rank)) return Wait.EXITED;
        byte[] encoded = words.getBytes(block(rank) + ANSWER);
        return encoded.length == 0 ? null : Wait.decode(ByteBuffer.wrap(encoded));
    }

    public void publishWait(int rank, Wait wait, long inFlight) {
        byte[] encoded = wait.encode();
        long stamp = stamp(rank);
        words.setLongRelease(block(rank) + STAMP, stamp + 1);
        VarHandle.storeStoreFence();
        words.setBytes(block(rank) + WAIT, encoded);
        words.setLongRelease(block(rank) + IN_FLIGHT, inFlight);
        words.setLongRelease(block(rank) + STAMP, stamp + 2);
    }

    /** The rank's latest long wait, which may be over. Null if it has had none, or is writing the next. */
    public @Nullable Wait waitOf(int rank) {
        long stamp = stamp(rank);
        if (stamp == EXITED) return Wait.EXITED;
        if (stamp == 0 || stamp % 2 != 0) return null;
        byte[] encoded = words.getBytes(block(rank) + WAIT);
        VarHandle.loadLoadFence();
        return stamp(rank) == stamp ? Wait.decode(ByteBuffer.wrap(encoded)) : null;
    }

    long stamp(int rank) {
        return words.getLongAcquire(block(rank) + STAMP);
    }

    long inFlight(int rank) {
        return words.getLongAcquire(block(rank) + IN_FLIGHT);
    }

    /** Notes a clean exit, so that ranks which wait for this one get a deadlock report. */
    public void markExited(int rank) {
        words.setLongRelease(block(rank) + STAMP, EXITED);
    }

    boolean hasExited(int rank) {
        return stamp(rank) == EXITED;
    }

    void countPoll(int rank) {
        words.setLongRelease(block(rank) + POLLS, polls(rank) + 1);
    }

    long polls(int rank) {
        return words.getLongAcquire(block(rank) + POLLS);
    }

    void setPhase(int rank, long phase) {
        words.setLongRelease(block(rank) + PHASE, phase);
    }

    long phase(int rank) {
        return words.getLongAcquire(block(rank) + PHASE);
    }

    void setInRun(int rank, boolean inRun) {
        words.setIntRelease(block(rank) + IN_RUN, inRun ? 1 : 0);
    }

    /** Whether the rank has joined a run and not left it. */
    public boolean isInRun(int rank) {
        return words.getIntAcquire(block(rank) + IN_RUN) != 0;
    }
}
