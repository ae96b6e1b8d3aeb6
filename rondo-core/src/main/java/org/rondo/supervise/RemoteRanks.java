package org.rondo.supervise;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Failure;
import org.rondo.fault.Wait;

/**
 * What a rank's supervisor needs of the other domains. Many may fail at once, so each claims its first failure with rank
 * 0, whose verdict tells all which one counts.
 */
public final class RemoteRanks {
    /** After this long without a verdict, rank 0 is taken for stopped or lost. */
    static final long VERDICT_PATIENCE_NANOS = 5_000_000_000L;

    private final ControlPort port;
    private final LongSupplier inFlight;
    private final Map<Integer, Wait> answers = new ConcurrentHashMap<>();
    private final Set<Integer> asked = ConcurrentHashMap.newKeySet();
    private volatile long claimedAt;
    private volatile @Nullable Failure claimed;

    /** {@code inFlight} gives the rank's share in the number of events that are on their way between domains. */
    public RemoteRanks(ControlPort port, LongSupplier inFlight) {
        this.port = port;
        this.inFlight = inFlight;
    }

    long inFlight() {
        return inFlight.getAsLong();
    }

    void claim(Failure failure) {
        claimedAt = System.nanoTime();
        claimed = failure;
        port.post(0, ControlMessage.Kind.CLAIM, failure.encode());
    }

    @Nullable
    Failure claimed() {
        return claimed;
    }

    boolean isVerdictOverdue() {
        return claimed != null && System.nanoTime() - claimedAt > VERDICT_PATIENCE_NANOS;
    }

    /** Takes a rank's answer if it has come; otherwise asks it, unless a question is still open. */
    @Nullable
    Wait locate(int rank) {
        Wait answer = answers.remove(rank);
        if (answer == null) ask(rank);
        return answer;
    }

    void ask(int rank) {
        if (asked.add(rank)) port.post(rank, ControlMessage.Kind.QUESTION);
    }

    void onAnswer(ControlMessage answer) {
        answers.put(answer.origin(), Wait.decode(answer.read()));
        asked.remove(answer.origin());
    }
}
