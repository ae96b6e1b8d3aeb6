package org.rondo.cluster;

import static java.util.Objects.requireNonNull;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rondo.RondoException;
import org.rondo.watch.CallSite;
import org.rondo.watch.Failure;
import org.rondo.watch.Naps;
import org.rondo.watch.Place;
import org.rondo.watch.Watch;

/**
 * A rank's view of its job's health. Many ranks may fail at once, so each claims its failure with rank 0, whose verdict
 * tells all which was first. The rank that had that one prints it.
 */
final class ClusterWatch implements Watch {
    /** After this long without a verdict, rank 0 is taken for stopped or dead. */
    private static final long VERDICT_PATIENCE_NANOS = 5_000_000_000L;

    private static final long ANSWER_PATIENCE_NANOS = 500_000_000;

    /** A shorter wait is not worth a stack walk. */
    private static final long LONG_WAIT_NANOS = 20_000_000;

    private static final long SHORTEST_NAP_NANOS = 20_000;

    /** A nap adds at most this share to the wait so far. */
    private static final int NAPS_PER_WAIT = 32;

    private final World world;
    private final Notices notices;
    private final MpiTransport transport;
    private final Map<Integer, Place> answers = new ConcurrentHashMap<>();
    private volatile Thread rankThread;
    private volatile @Nullable Failure failure;
    /** Where the rank has come to stay: at its exit, or in a mismatch. */
    private volatile @Nullable Place lastPlace;

    private @Nullable Failure claimed;
    private boolean reported;
    private long claimedAt;

    /** Where the current wait is, once it is long. */
    private volatile @Nullable Place waitingAt;

    private volatile long lastNapNanos;

    ClusterWatch(World world, Notices notices, MpiTransport transport, Thread rankThread) {
        this.world = world;
        this.notices = notices;
        this.transport = transport;
        this.rankThread = rankThread;
    }

    void follow(Thread thread) {
        rankThread = thread;
    }

    @Override
    public void check() {
        Failure first = failure;
        if (first != null) throw first.toException();
    }

    boolean hasFailed() {
        return failure != null;
    }

    String failureMessage() {
        return requireNonNull(failure).message();
    }

    int status() {
        return requireNonNull(failure).status();
    }

    @Override
    public RondoException fail(Failure cause) {
        claim(cause);
        // The sentinel settles it sooner, unless something has stopped it.
        if (!Naps.until(this::hasFailed, 2 * VERDICT_PATIENCE_NANOS)) settle(cause, true);
        return requireNonNull(failure).toException();
    }

    /** Like {@link #fail}, but does not wait for the verdict. */
    synchronized void claim(Failure cause) {
        if (claimed != null || failure != null) return;
        notices.post(0, new Notice(Notice.Kind.CLAIM, world.rank(), 0, cause));
        claimed = cause;
        claimedAt = System.nanoTime();
    }

    synchronized boolean hasClaimed() {
        return claimed != null;
    }

    synchronized void onVerdict(Notice verdict) {
        if (verdict.origin() == world.rank()) settle(requireNonNull(claimed), true);
        else settle(verdict.failure(), false);
    }

    synchronized void settleIfOverdue() {
        if (claimed != null && System.nanoTime() - claimedAt > VERDICT_PATIENCE_NANOS) settle(claimed, true);
    }

    synchronized void settle(Failure first, boolean own) {
        if (failure != null) return;
        if (own) print(first.report());
        reported = own;
        if (claimed == null) rankThread.interrupt();
        failure = first;
    }

    /** In one write, and to the real standard error, wherever the program has sent its own. */
    static void print(String report) {
        byte[] bytes = (report + "\n").getBytes(System.err.charset());
        new PrintStream(new FileOutputStream(FileDescriptor.err)).write(bytes, 0, bytes.length);
    }

    /** Whether this rank has printed the job's failure. */
    synchronized boolean hasReported() {
        return reported;
    }

    @Override
    public boolean isCrowded() {
        return world.node().crowded();
    }

    @Override
    public void sleep(Supplier<Place> place, int naps, long waitedNanos) {
        if (naps == 0) waitingAt = null;
        if (waitingAt == null && waitedNanos >= LONG_WAIT_NANOS) waitingAt = place.get();
        lastNapNanos = System.nanoTime();
        // Incoming data may advance only by one piece per call of the library.
        long nanos = transport.isReceiving() ? 0 : waitedNanos / NAPS_PER_WAIT;
        Naps.take(Math.clamp(nanos, SHORTEST_NAP_NANOS, Naps.LONGEST_NANOS));
    }

    void markExited() {
        lastPlace = new Place(Place.EXITED, "");
    }

    /** Where the rank is. Any thread may ask. */
    Place locate() {
        Place last = lastPlace;
        if (last != null) return last;
        Place seen = CallSite.of(rankThread);
        Place waiting = waitingAt;
        if (waiting == null || seen.call().equals(Place.RUNNING)) return seen;
        // The last long wait may be over, and then the rank is on another line or naps no more.
        boolean napping = System.nanoTime() - lastNapNanos < ANSWER_PATIENCE_NANOS;
        return napping && (waiting.site().isEmpty() || waiting.site().equals(seen.site())) ? waiting : seen;
    }

    void onAnswer(Notice answer) {
        answers.put(answer.origin(), Place.decode(answer.text()));
    }

    /** The places that ranks have given in answer to this one's questions. */
    Map<Integer, Place> answers() {
        return answers;
    }

    @Override
    public @Nullable Place exchangePlaces(int peer, Place own) {
        lastPlace = own;
        long deadline = System.nanoTime() + ANSWER_PATIENCE_NANOS;
        Place answer = ask(peer, deadline);
        // The peer's sentinel may answer from the stack, a moment before the rank itself says what its call is.
        while (answer != null && answer.isBareMethod() && deadline - System.nanoTime() > 0) {
            Place later = ask(peer, deadline);
            if (later != null) answer = later;
        }
        return answer;
    }

    private @Nullable Place ask(int peer, long deadline) {
        answers.remove(peer);
        notices.post(peer, Notice.of(Notice.Kind.QUESTION, world.rank(), 0, ""));
        Naps.until(() -> answers.containsKey(peer) || hasFailed(), deadline - System.nanoTime());
        check();
        return answers.get(peer);
    }
}
