package org.rondo.mpi;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.rondo.spi.Naps;

/** Compares each rank's clock with rank 0's. The error is at most half of the shortest of several round trips. */
public final class ClockSurvey {
    private static final int ROUND_TRIPS = 24;

    /** A rank's clock showed {@code answer} between two times of rank 0's. */
    public record RoundTrip(long asked, long answer, long heard) {
        static final RoundTrip NONE = new RoundTrip(0, 0, 0);
    }

    private final World world;
    private final int tag;
    private final MpiRequest request = new MpiRequest();
    private final MemorySegment time = Arena.global().allocate(JAVA_LONG);

    public ClockSurvey(World world, int tag) {
        this.world = world;
        this.tag = tag;
    }

    /** Collective. Rank 0 gets its shortest round trip to each rank, and the others none. */
    public List<RoundTrip> run() {
        List<RoundTrip> trips = new ArrayList<>();
        if (world.rank() != 0) {
            answer();
            return trips;
        }
        trips.add(RoundTrip.NONE);
        for (int rank = 1; rank < world.size(); rank++) trips.add(ask(rank));
        return trips;
    }

    private RoundTrip ask(int rank) {
        RoundTrip best = RoundTrip.NONE;
        long shortest = Long.MAX_VALUE;
        for (int trip = 0; trip < ROUND_TRIPS; trip++) {
            long asked = System.nanoTime();
            send(rank);
            receive(rank, true);
            long heard = System.nanoTime();
            if (heard - asked >= shortest) continue;
            shortest = heard - asked;
            best = new RoundTrip(asked, time.get(JAVA_LONG, 0), heard);
        }
        return best;
    }

    private void answer() {
        for (int trip = 0; trip < ROUND_TRIPS; trip++) {
            receive(0, trip > 0);
            time.set(JAVA_LONG, 0, System.nanoTime());
            send(0);
        }
    }

    private void send(int to) {
        Mpi.startSend(false, time.address(), Long.BYTES, to, tag, world.controlComm(), request.address());
        await(true);
    }

    private void receive(int from, boolean soon) {
        Mpi.startReceive(time.address(), Long.BYTES, from, tag, world.controlComm(), request.address());
        await(soon);
    }

    @SuppressWarnings("ThreadPriorityCheck") // The peer may need this very core.
    private void await(boolean soon) {
        while (!request.test()) {
            if (soon) Thread.yield();
            else Naps.take(Naps.LONGEST_NANOS);
        }
    }
}
