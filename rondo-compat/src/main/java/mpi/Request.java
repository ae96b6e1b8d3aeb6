package mpi;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rondo.bridge.Bridge;

/**
 * An operation that is under way. The call that finds it complete makes it inactive, and from then on it is complete at
 * once, with an empty status. A null entry in an array of requests counts as inactive. Threads may share it.
 */
public sealed class Request implements Freeable permits Prequest {
    /** A search of a longer array resumes where the last ended, so that emptying it does not take quadratic time. */
    private static final int MAX_SEARCHED_FROM_START = 64;

    private static int resumeAt;

    /** Changed only in a thread's {@link Turn}. */
    @Nullable
    Pending pending;

    Request(@Nullable Pending pending) {
        this.pending = pending;
    }

    static Request ofCollective(org.rondo.Request collective, Runnable unpack) {
        return new Request(new Pending(collective, false, () -> {
            collective.await();
            unpack.run();
            return new Status();
        }));
    }

    /** One that is active, and has nothing to wait for. */
    static Request complete() {
        return new Request(new Pending(List.of(), false, Status::new));
    }

    /** Adds a last step to an operation that has just been started. */
    Request then(Runnable step) {
        Pending started = requireNonNull(pending);
        pending = new Pending(started.parts(), started.buffered(), started.unpacks(), () -> {
            Status status = started.finish();
            step.run();
            return status;
        });
        return this;
    }

    private static @Nullable Pending pendingOf(@Nullable Request request) {
        return request == null ? null : request.pending;
    }

    private static boolean anyActive(@Nullable Request[] requests) {
        return Arrays.stream(requests).anyMatch(request -> pendingOf(request) != null);
    }

    private static Status complete(@Nullable Request[] requests, int index) {
        Request request = requests[index];
        Status status = request == null ? new Status() : request.finish();
        status.index = index;
        return status;
    }

    private static int @Nullable [] indexes(Status @Nullable [] statuses) {
        return statuses == null
                ? null
                : Arrays.stream(statuses).mapToInt(Status::getIndex).toArray();
    }

    /** {@return the operation's status} Blocks until it is complete. */
    public final Status waitStatus() throws MPIException {
        return Turn.call(this::finish);
    }

    @SuppressWarnings("ReferenceEquality") // It asks whether the field has been written.
    private Status finish() {
        Pending started = pending;
        if (started == null) return new Status();
        // The core may refuse the wait, and then the request must stay active.
        started.await();
        // Another thread may have completed it meanwhile.
        if (pending != started) return finish();
        pending = null;
        return started.finish();
    }

    /** Blocks until the operation is complete. */
    public final void waitFor() throws MPIException {
        waitStatus();
    }

    /** {@return the operation's status, or null if it is not complete} */
    public final @Nullable Status testStatus() throws MPIException {
        return Turn.<@Nullable Status>call(() -> pending == null || pending.isComplete() ? finish() : null);
    }

    /** {@return whether the operation is complete} */
    public final boolean test() throws MPIException {
        return testStatus() != null;
    }

    /** {@return the operation's status, or null if it is not complete} This request stays active. */
    public final @Nullable Status getStatus() throws MPIException {
        return Turn.<@Nullable Status>call(this::peek);
    }

    @SuppressWarnings("ReferenceEquality") // It asks whether the field has been written.
    private @Nullable Status peek() {
        Pending started = pending;
        if (started == null) return new Status();
        if (!started.isComplete()) return null;
        if (pending != started) return peek();
        Status status = started.finish();
        if (pending == started) pending = new Pending(started.parts(), true, () -> status);

        return status;
    }

    /** Withdraws a receive that has not met its message; a send goes on. The request must still be completed. */
    public final void cancel() throws MPIException {
        Turn.run(() -> {
            if (pending != null) pending.cancel();
        });
    }

    /** Makes this request null. Its operation goes on. */
    @Override
    public void free() throws MPIException {
        Turn.run(() -> {
            if (pending != null) pending.parts().forEach(Bridge::release);
            if (pending != null && pending.unpacks()) Turn.adopt(pending);
            pending = null;
        });
    }

    /** {@return whether this request is null: freed, or complete and not persistent} */
    public boolean isNull() {
        return pending == null;
    }

    /**
     * {@return the status of a request, with index {@link MPI#UNDEFINED} if none is active} Blocks until one is
     * complete.
     *
     * @param requests the requests
     */
    public static Status waitAnyStatus(@Nullable Request[] requests) throws MPIException {
        return Turn.call(() -> awaitAny(requests));
    }

    private static Status awaitAny(@Nullable Request[] requests) {
        List<org.rondo.Request> outstanding = new ArrayList<>();
        while (true) {
            int index = findComplete(requests, outstanding);
            if (index != MPI.UNDEFINED) return complete(requests, index);
            if (outstanding.isEmpty()) return new Status();
            var _ = org.rondo.Request.awaitAny(outstanding.toArray(org.rondo.Request[]::new));
            outstanding.clear();
        }
    }

    /** The index of a complete request. If there is none, the list gets what each active one waits for. */
    private static int findComplete(@Nullable Request[] requests, List<org.rondo.Request> outstanding) {
        int length = requests.length;
        int first = length > MAX_SEARCHED_FROM_START && resumeAt < length ? resumeAt : 0;
        for (int step = 0; step < length; step++) {
            int i = step < length - first ? first + step : step - (length - first);
            Pending started = pendingOf(requests[i]);
            if (started == null) continue;
            org.rondo.Request part = started.outstanding();
            if (part == null || started.buffered()) {
                if (length > MAX_SEARCHED_FROM_START) resumeAt = i + 1;
                return i;
            }
            outstanding.add(part);
        }
        return MPI.UNDEFINED;
    }

    /**
     * {@return the index of a request, or {@link MPI#UNDEFINED} if none is active} Blocks until one is complete.
     *
     * @param requests the requests
     */
    public static int waitAny(@Nullable Request[] requests) throws MPIException {
        return waitAnyStatus(requests).index;
    }

    /**
     * {@return the status of a complete request; null if there is none, but an empty one if none is active}
     *
     * @param requests the requests
     */
    public static @Nullable Status testAnyStatus(@Nullable Request[] requests) throws MPIException {
        return Turn.<@Nullable Status>call(() -> pollAny(requests));
    }

    private static @Nullable Status pollAny(@Nullable Request[] requests) {
        List<org.rondo.Request> outstanding = new ArrayList<>();
        int index = findComplete(requests, outstanding);
        if (index != MPI.UNDEFINED) return complete(requests, index);
        return outstanding.isEmpty() ? new Status() : null;
    }

    /**
     * {@return the index of a complete request, or {@link MPI#UNDEFINED}}
     *
     * @param requests the requests
     */
    public static int testAny(@Nullable Request[] requests) throws MPIException {
        Status status = testAnyStatus(requests);
        return status == null ? MPI.UNDEFINED : status.index;
    }

    /**
     * {@return a status for each request} Blocks until all are complete, even if one fails.
     *
     * @param requests the requests
     */
    public static Status[] waitAllStatus(@Nullable Request[] requests) throws MPIException {
        return Turn.call(() -> awaitAll(requests));
    }

    private static Status[] awaitAll(@Nullable Request[] requests) {
        Status[] statuses = new Status[requests.length];
        MPIException failure = null;
        for (int i = 0; i < requests.length; i++) {
            try {
                statuses[i] = complete(requests, i);
            } catch (MPIException e) {
                if (failure == null)
                    failure = new MPIException(MPI.ERR_IN_STATUS, "Request " + i + ": " + e.getMessage(), e);
            }
        }
        if (failure != null) throw failure;
        return statuses;
    }

    /**
     * Blocks until all the requests are complete.
     *
     * @param requests the requests
     */
    public static void waitAll(@Nullable Request[] requests) throws MPIException {
        waitAllStatus(requests);
    }

    /**
     * {@return a status for each request, or null, leaving them as they are, unless all are complete}
     *
     * @param requests the requests
     */
    public static Status @Nullable [] testAllStatus(@Nullable Request[] requests) throws MPIException {
        return Turn.<Status @Nullable []>call(() -> pollAll(requests));
    }

    private static Status @Nullable [] pollAll(@Nullable Request[] requests) {
        for (Request request : requests) {
            Pending started = pendingOf(request);
            if (started != null && !started.isComplete()) return null;
        }
        return awaitAll(requests);
    }

    /**
     * {@return whether all the requests are complete}
     *
     * @param requests the requests
     */
    public static boolean testAll(@Nullable Request[] requests) throws MPIException {
        return testAllStatus(requests) != null;
    }

    /**
     * {@return the statuses of the complete requests, or null if none is active} Blocks until there is one.
     *
     * @param requests the requests
     */
    public static Status @Nullable [] waitSomeStatus(@Nullable Request[] requests) throws MPIException {
        return Turn.<Status @Nullable []>call(
                () -> anyActive(requests) ? completeSome(requests, awaitAny(requests)) : null);
    }

    /**
     * {@return the indexes of the complete requests, or null if none is active} Blocks until there is one.
     *
     * @param requests the requests
     */
    public static int @Nullable [] waitSome(@Nullable Request[] requests) throws MPIException {
        return indexes(waitSomeStatus(requests));
    }

    /**
     * {@return the statuses of the complete requests, or null if none is active}
     *
     * @param requests the requests
     */
    public static Status @Nullable [] testSomeStatus(@Nullable Request[] requests) throws MPIException {
        return Turn.<Status @Nullable []>call(() -> anyActive(requests) ? completeSome(requests, null) : null);
    }

    /**
     * {@return the indexes of the complete requests, or null if none is active}
     *
     * @param requests the requests
     */
    public static int @Nullable [] testSome(@Nullable Request[] requests) throws MPIException {
        return indexes(testSomeStatus(requests));
    }

    private static Status[] completeSome(@Nullable Request[] requests, @Nullable Status known) {
        List<Status> statuses = new ArrayList<>();
        for (int i = 0; i < requests.length; i++) {
            Pending started = pendingOf(requests[i]);
            if (known != null && known.index == i) statuses.add(known);
            else if (started != null && started.isComplete()) statuses.add(complete(requests, i));
        }
        return statuses.toArray(Status[]::new);
    }

    /** {@return the operation's status} Blocks until it is complete. */
    public final Status Wait() throws MPIException {
        return waitStatus();
    }

    /** {@return the operation's status, or null if it is not complete} */
    public final @Nullable Status Test() throws MPIException {
        return testStatus();
    }

    /** As {@link #cancel}. */
    public final void Cancel() throws MPIException {
        cancel();
    }

    /** As {@link #free}. */
    public final void Free() throws MPIException {
        free();
    }

    /** Does nothing. Programs for mpiJava may call it. */
    @Override
    @SuppressWarnings({"removal", "Finalize"})
    public final void finalize() {}

    /** {@return what {@link #isNull} gives} */
    public final boolean Is_null() {
        return isNull();
    }

    /**
     * {@return what {@link #waitAnyStatus} gives} Blocks.
     *
     * @param requests the requests
     */
    public static Status Waitany(@Nullable Request[] requests) throws MPIException {
        return waitAnyStatus(requests);
    }

    /**
     * {@return what {@link #testAnyStatus} gives}
     *
     * @param requests the requests
     */
    public static @Nullable Status Testany(@Nullable Request[] requests) throws MPIException {
        return testAnyStatus(requests);
    }

    /**
     * {@return what {@link #waitAllStatus} gives} Blocks.
     *
     * @param requests the requests
     */
    public static Status[] Waitall(@Nullable Request[] requests) throws MPIException {
        return waitAllStatus(requests);
    }

    /**
     * {@return what {@link #testAllStatus} gives}
     *
     * @param requests the requests
     */
    public static Status @Nullable [] Testall(@Nullable Request[] requests) throws MPIException {
        return testAllStatus(requests);
    }

    /**
     * {@return what {@link #waitSomeStatus} gives} Blocks.
     *
     * @param requests the requests
     */
    public static Status @Nullable [] Waitsome(@Nullable Request[] requests) throws MPIException {
        return waitSomeStatus(requests);
    }

    /**
     * {@return the statuses of the complete requests, which are none if none is active}
     *
     * @param requests the requests
     */
    public static Status[] Testsome(@Nullable Request[] requests) throws MPIException {
        return Turn.call(() -> completeSome(requests, null));
    }
}
