package org.rondo.runtime;

import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.rondo.fault.CallSite;
import org.rondo.fault.Failure;
import org.rondo.fault.JobFailure;
import org.rondo.matching.Operation;
import org.rondo.memory.Crc;
import org.rondo.memory.Memory;
import org.rondo.memory.Overlap;

/**
 * Finds the misuse of requests, in strict mode. A request counts as pending until the program has seen it complete, however
 * soon its data has moved, so that no finding depends on timing. Each throws a {@link JobFailure}.
 */
final class StrictChecks {
    /** A receive is compared with so many of the latest requests, which keeps a long list of them linear. */
    private static final int MOST_COMPARED = 1000;

    /** Its spans are empty where they do not apply. */
    private record Pending(String call, String site, Memory sent, long checksum, Memory target) {
        String describe() {
            return call + (site.isEmpty() ? "" : ", started at " + site);
        }
    }

    private final int rank;
    private final SequencedMap<RequestState, Pending> pending = new LinkedHashMap<>();

    StrictChecks(int rank) {
        this.rank = rank;
    }

    /** {@code call} describes it as it was before it could meet a message. */
    void noteMessage(RequestState request, String call, Operation message, Memory span) {
        String site = String.valueOf(message.site);
        pending.put(
                request,
                message.isSend()
                        ? new Pending(call, site, span, Crc.of(span), Memory.EMPTY)
                        : new Pending(call, site, Memory.EMPTY, 0, span));
    }

    /** A collective, or a transfer of a window. */
    void noteOther(RequestState request, String call) {
        pending.put(request, new Pending(call, CallSite.here(), Memory.EMPTY, 0, Memory.EMPTY));
    }

    /** Before any receive begins. */
    void checkReceive(Memory target) {
        int compared = 0;
        for (Pending earlier : pending.reversed().values()) {
            if (Overlap.of(earlier.target, target, 0) != Overlap.NONE) {
                throw finding(
                        "Overlapping receives on rank " + rank + ": the span of the receive"
                                + CallSite.at(CallSite.here())
                                + " overlaps that of " + earlier.describe()
                                + ", which is pending.\nEither message may overwrite the other. Await the first, or give each its own span.");
            }
            if (++compared == MOST_COMPARED) return;
        }
    }

    /** The program has seen a request complete. */
    void noteSeen(RequestState request) {
        Pending seen = pending.remove(request);
        if (seen == null || !seen.sent.isAccessible() || Crc.of(seen.sent) == seen.checksum) return;
        throw finding(
                "Changed span on rank " + rank + ": the data of " + seen.describe() + ", changed before it was awaited"
                        + CallSite.at(CallSite.here())
                        + ".\nThe receiver may get the old values or the new. Await the send first, or send a copy.");
    }

    /** The program need not await it. */
    void forget(RequestState request) {
        pending.remove(request);
    }

    /** At the end of the run. */
    void checkAllSeen() {
        pending.keySet().removeIf(request -> request.seen);
        if (pending.isEmpty()) return;
        throw finding("Forgotten request on rank " + rank + ": "
                + pending.firstEntry().getValue().describe()
                + ", was never awaited" + (pending.size() > 1 ? ", nor were " + (pending.size() - 1) + " more" : "")
                + ".\nAwait each request, or test it until it is complete, unless cancel() has returned true.");
    }

    private JobFailure finding(String report) {
        return new JobFailure(Failure.of(Failure.Kind.RANK, rank, report));
    }
}
