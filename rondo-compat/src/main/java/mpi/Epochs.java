package mpi;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.rondo.Request;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.bridge.Bridge;
import org.rondo.bridge.ByteWindow;

/**
 * Which ranks of a window this one may reach now, and the synchronisation that changes it. It changes only in a thread's
 * {@link Turn}. A transfer looks at it without, since the program must order its transfers within their epoch anyway.
 */
final class Epochs {
    // The tags of the empty messages from post to start, and from complete to waitFor.
    private static final int POSTED = 0;
    private static final int COMPLETED = 1;

    private static final Span NOTHING = Span.of(new byte[0]);

    private final ByteWindow window;
    private final Team notices;

    /** Whether the last fence opened an epoch, and no other kind has begun since. */
    private boolean fenced;

    /** The ranks that are locked, or that this one has started on and that are known to have posted. */
    private final boolean[] reachable;

    private final BitSet locked = new BitSet();
    private boolean lockedAll;

    /** The locks on {@code PROC_NULL}, as a rank at the edge of a grid takes them. They allow a flush. */
    private int idleLocks;

    /** The ranks of {@link #start}, and of {@link #post}, until that epoch ends. */
    private @Nullable Partners started;

    private @Nullable Partners posted;

    /** Ranks, and the receive of a notice from each. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    private record Partners(int[] ranks, Request[] notices, String awaitedCall) {}

    Epochs(ByteWindow window) {
        this.window = window;
        this.notices = Bridge.aside(window.team());
        this.reachable = new boolean[notices.size()];
    }

    private static MPIException outOfTurn(String message) {
        return new MPIException(MPI.ERR_RMA_SYNC, message);
    }

    void checkRank(int rank) {
        if (rank >= 0 && rank < reachable.length) return;
        throw new MPIException(
                MPI.ERR_RANK, "The target cannot be rank " + rank + ": the ranks are 0 to " + (reachable.length - 1));
    }

    /** Lets a transfer to a rank begin, or refuses it. */
    void admit(String call, int rank) {
        checkRank(rank);
        if (!fenced && !reachable[rank]) Turn.run(() -> admitSlowly(call, rank));
    }

    private void admitSlowly(String call, int rank) {
        Partners targets = started;
        int index = targets == null ? -1 : Arrays.binarySearch(targets.ranks, rank);
        if (targets != null && index >= 0) {
            await("Win." + call, targets, index);
            reachable[rank] = targets.equals(started);
            return;
        }
        String remedy = targets != null
                ? "The group that start() was given does not have it."
                : !locked.isEmpty()
                        ? "Other ranks are locked, but not that one."
                        : "Call fence (without MODE_NOSUCCEED), start, lock or lockAll first.";
        throw outOfTurn(call + " is outside an epoch on rank " + rank + ". " + remedy);
    }

    private void checkNoAccess(String call) {
        if (started != null) throw outOfTurn(call + " is inside the epoch of start(). Call complete() first.");
        if (lockedAll) throw outOfTurn(call + " is inside the epoch of lockAll(). Call unlockAll() first.");
    }

    private void checkNoLock(String call) {
        checkNoAccess(call);
        if (!locked.isEmpty())
            throw outOfTurn(call + " is inside the epoch of lock(). Unlock rank " + locked.nextSetBit(0) + " first.");
    }

    private void checkNoExposure(String call) {
        if (posted != null) throw outOfTurn(call + " is inside the epoch of post(). Call waitFor() first.");
    }

    /** Refuses a call while any epoch but a fence's is open. */
    void checkNone(String call) {
        checkNoLock(call);
        checkNoExposure(call);
    }

    void fence(boolean opens) {
        checkNone("fence");
        window.fence();
        fenced = opens;
    }

    void post(Group group) {
        checkNoExposure("post");
        Partners origins = expect(group, COMPLETED, "complete()");
        posted = origins;
        tell(origins, POSTED);
    }

    void start(Group group) {
        checkNoLock("start");
        started = expect(group, POSTED, "post()");
        fenced = false;
    }

    void complete() {
        Partners targets = started;
        if (targets == null) throw outOfTurn("complete has no epoch to end. Call start first.");
        for (int i = 0; i < targets.ranks.length; i++) await("Win.complete", targets, i);
        started = null;
        for (int rank : targets.ranks) reachable[rank] = false;
        tell(targets, COMPLETED);
    }

    void waitFor() {
        Partners origins = exposure("waitFor");
        for (int i = 0; i < origins.ranks.length; i++) await("Win.waitFor", origins, i);
        posted = null;
    }

    boolean test() {
        if (!Arrays.stream(exposure("test").notices).allMatch(Request::test)) return false;
        posted = null;
        return true;
    }

    private Partners exposure(String call) {
        if (posted == null) throw outOfTurn(call + " has no epoch to end. Call post first.");
        return posted;
    }

    private Partners expect(@Nullable Group group, int tag, String awaitedCall) {
        if (group == null) throw new MPIException(MPI.ERR_GROUP, "The group is null");
        int[] ranks = group.ranksIn(new Group(Bridge.members(notices)), "window");
        Arrays.sort(ranks);
        Request[] receives = new Request[ranks.length];
        Arrays.setAll(receives, i -> notices.startReceive(NOTHING, ranks[i], tag));
        return new Partners(ranks, receives, awaitedCall);
    }

    private void tell(Partners partners, int tag) {
        for (int rank : partners.ranks) Bridge.release(notices.startSend(NOTHING, rank, tag));
    }

    private void await(String call, Partners partners, int index) {
        String awaited = "the " + partners.awaitedCall + " of rank " + partners.ranks[index];
        try (var _ = Bridge.enter(notices, call, 0, awaited)) {
            partners.notices[index].await();
        }
    }

    void lock(int lockType, int rank) {
        if (lockType != MPI.LOCK_EXCLUSIVE && lockType != MPI.LOCK_SHARED) {
            throw new MPIException(
                    MPI.ERR_LOCKTYPE, "The lock type must be MPI.LOCK_EXCLUSIVE or MPI.LOCK_SHARED, not " + lockType);
        }
        if (rank == MPI.PROC_NULL) {
            idleLocks++;
            return;
        }
        checkRank(rank);
        checkNoAccess("lock");
        if (window.isLockedByThisThread(rank)) throw outOfTurn("Rank " + rank + " is locked already. Unlock it first.");
        acquire(rank, lockType == MPI.LOCK_SHARED);
    }

    private void acquire(int rank, boolean shared) {
        window.lock(rank, shared);
        fenced = false;
        locked.set(rank);
        reachable[rank] = true;
    }

    /** A program may lock, look and unlock until the window changes, so this lets others go on. */
    void unlock(int rank) {
        if (rank == MPI.PROC_NULL) {
            idleLocks = Math.max(0, idleLocks - 1);
            return;
        }
        checkLocked("unlock", rank);
        checkNoAccess("unlock");
        release(rank);
        window.poll();
    }

    private void release(int rank) {
        locked.clear(rank);
        reachable[rank] = false;
        window.unlock(rank);
    }

    private void checkLocked(String call, int rank) {
        checkRank(rank);
        if (!locked.get(rank))
            throw outOfTurn(call + " needs a lock on rank " + rank + ". Call lock or lockAll first.");
    }

    void lockAll() {
        checkNoLock("lockAll");
        lockedAll = true;
        for (int rank = 0; rank < reachable.length; rank++) acquire(rank, true);
    }

    void unlockAll() {
        if (!lockedAll || locked.cardinality() < reachable.length)
            throw outOfTurn("unlockAll has no epoch to end. Call lockAll first.");
        lockedAll = false;
        for (int rank = 0; rank < reachable.length; rank++) release(rank);
        window.poll();
    }

    void flush(int rank) {
        if (rank != MPI.PROC_NULL) checkLocked("flush", rank);
        window.poll();
    }

    void flushAll() {
        if (locked.isEmpty() && idleLocks == 0) throw outOfTurn("flushAll needs a lock. Call lock or lockAll first.");
        window.poll();
    }
}
