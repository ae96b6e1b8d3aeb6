package org.rondo.shared;

import org.jspecify.annotations.Nullable;
import org.rondo.backend.MemoryBudget;
import org.rondo.memory.Memory;
import org.rondo.watch.Failure;
import org.rondo.watch.Place;

/** The layout of what a local job's ranks and launcher share from the start. Each word names its writer. */
public final class Control {
    public static final int MAX_RANKS = 1024;

    /** The stamp of a rank whose process has ended. */
    static final long EXITED = -1;

    // The header. Written by the launcher before any rank starts.
    private static final int RANKS = 0;
    private static final int CROWDED = 4;

    /** Launcher: asks all ranks where they are. */
    private static final int ROLL_CALL = 8;

    /** Every rank, atomically, once. */
    private static final int ATTACHED = 12;

    // The first failure. Whoever swaps CLAIMED from 0 writes the rest, and FAILED last.
    private static final int CLAIMED = 16;
    private static final int FAILED = 20;
    private static final int FAILURE_KIND = 24;
    private static final int FAILURE_RANK = 28;
    private static final int FAILURE_STATUS = 32;
    private static final int FAILURE_TEXT = Words.APART;
    private static final int FAILURE_TEXT_BYTES = 128 << 10;
    private static final int HEADER_BYTES = FAILURE_TEXT + FAILURE_TEXT_BYTES;

    // A rank's block.
    /** The rank sets it, and any waker clears it. See {@link Doorbells}. */
    private static final int DOORBELL = 0;

    /** Senders, atomically: how many rings lead to this rank. */
    private static final int RINGS = Words.APART;

    /** The rank: changes with each long wait. The launcher: {@link #EXITED}. */
    private static final int STAMP = 2 * Words.APART;

    /** The rank: how often it has looked for work in vain during long waits. */
    private static final int POLLS = STAMP + 8;

    /** The rank: how many closing steps of runs it has reached. */
    private static final int PHASE = STAMP + 16;

    /** The rank. */
    private static final int IN_RUN = STAMP + 24;

    /** The rank: where it waits. */
    private static final int WAIT_TEXT = 3 * Words.APART;

    private static final int TEXT_BYTES = 1536;

    /** The rank: its answer to a roll call, or its place at a mismatch. */
    private static final int ANSWER_TEXT = WAIT_TEXT + TEXT_BYTES;

    /** The rank: its flags for the collectives of the whole job. */
    private static final int BOARD = ANSWER_TEXT + TEXT_BYTES;

    private static final int RANK_BYTES = BOARD + Flags.BYTES;

    private final Memory memory;
    private final Words words;
    private final int ranks;

    /** Opens memory that {@link #create} has prepared. */
    public Control(Memory memory) {
        this.memory = memory;
        this.words = new Words(memory);
        this.ranks = words.getInt(RANKS);
    }

    /** After the ranks' blocks comes a table of ring addresses, by receiver and sender. The sender writes each. */
    public static long bytes(int ranks) {
        return block(ranks) + (long) ranks * ranks * Long.BYTES;
    }

    public static Control create(Memory zeroed, int ranks) {
        Words words = new Words(zeroed);
        words.setInt(RANKS, ranks);
        words.setInt(CROWDED, ranks > Runtime.getRuntime().availableProcessors() ? 1 : 0);
        return new Control(zeroed);
    }

    public static void checkRanks(int ranks) {
        if (ranks < 1) throw new IllegalArgumentException("A job needs at least one rank, not " + ranks);
        if (ranks > MAX_RANKS) {
            throw new IllegalArgumentException("A job on one machine has at most " + MAX_RANKS + " ranks, not " + ranks
                    + ". One rank per core is usually fastest; for more, run on a cluster through MPI.");
        }
    }

    /** Rings open as they are needed, but a job that ran out of memory for them would be killed without a word. */
    public static void checkMemory(int ranks) {
        long needed = bytes(ranks) + Ring.bytesOfJob(ranks);
        if (needed < MemoryBudget.CHECKED_BYTES) return;
        long available = Math.max(0, MemoryBudget.availableBytes());
        if (needed <= available) return;
        throw new IllegalStateException(
                "A job of " + ranks + " ranks needs up to " + (needed >> 20) + " MiB of memory for"
                        + " the rings between them, but only " + (available >> 20)
                        + " MiB are available. Run fewer ranks on this"
                        + " machine, or raise its memory limit. One rank per core is usually fastest.");
    }

    private static long block(int rank) {
        return HEADER_BYTES + (long) rank * RANK_BYTES;
    }

    public int ranks() {
        return ranks;
    }

    boolean isCrowded() {
        return words.getInt(CROWDED) != 0;
    }

    /** Returns whether this rank is the last to attach. */
    boolean attach() {
        return words.getAndAddInt(ATTACHED, 1) == ranks - 1;
    }

    public boolean hasFailed() {
        return words.getIntAcquire(FAILED) != 0;
    }

    /** Returns false if another failure came first. */
    boolean claimFailure() {
        return words.compareAndSetInt(CLAIMED, 0, 1);
    }

    @SuppressWarnings("EnumOrdinal") // It never leaves the job.
    void publishFailure(Failure failure, String report) {
        words.setInt(FAILURE_KIND, failure.kind().ordinal());
        words.setInt(FAILURE_RANK, failure.rank());
        words.setInt(FAILURE_STATUS, failure.status());
        words.setText(FAILURE_TEXT, FAILURE_TEXT_BYTES, report);
        words.setIntRelease(FAILED, 1);
    }

    /** The job's failure, whose message is the whole report. */
    @SuppressWarnings("EnumOrdinal")
    public @Nullable Failure failure() {
        if (!hasFailed()) return null;
        Failure.Kind kind = Failure.Kind.values()[words.getInt(FAILURE_KIND)];
        return new Failure(
                kind, words.getInt(FAILURE_RANK), words.getInt(FAILURE_STATUS), words.getText(FAILURE_TEXT), null);
    }

    public void startRollCall() {
        words.setIntRelease(ROLL_CALL, 1);
    }

    public boolean isRollCall() {
        return words.getIntAcquire(ROLL_CALL) != 0;
    }

    public void answer(int rank, Place place) {
        words.setText(block(rank) + ANSWER_TEXT, TEXT_BYTES, place.encode());
    }

    public @Nullable Place answerOf(int rank) {
        String text = words.getText(block(rank) + ANSWER_TEXT);
        return text.isEmpty() ? null : Place.decode(text);
    }

    Words words() {
        return words;
    }

    static long doorbell(int rank) {
        return block(rank) + DOORBELL;
    }

    void announceRing(int from, int to, long address) {
        words.setLongRelease(ringEntry(from, to), address);
        words.getAndAddInt(block(to) + RINGS, 1);
    }

    int ringsTo(int rank) {
        return words.getIntAcquire(block(rank) + RINGS);
    }

    /** 0 if there is no such ring yet. */
    long ringAddress(int from, int to) {
        return words.getLongAcquire(ringEntry(from, to));
    }

    private long ringEntry(int from, int to) {
        return block(ranks) + ((long) to * ranks + from) * Long.BYTES;
    }

    void publishWait(int rank, Place place) {
        words.setText(block(rank) + WAIT_TEXT, TEXT_BYTES, place.encode());
        words.setLongRelease(block(rank) + STAMP, stamp(rank) + 1);
    }

    Place waitOf(int rank) {
        return hasExited(rank) ? new Place(Place.EXITED, "") : Place.decode(words.getText(block(rank) + WAIT_TEXT));
    }

    long stamp(int rank) {
        return words.getLongAcquire(block(rank) + STAMP);
    }

    public void markExited(int rank) {
        words.setLongRelease(block(rank) + STAMP, EXITED);
    }

    public boolean hasExited(int rank) {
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

    public boolean isInRun(int rank) {
        return words.getIntAcquire(block(rank) + IN_RUN) != 0;
    }

    public Memory flags(int rank) {
        return memory.slice(block(rank) + BOARD, Flags.BYTES);
    }
}
