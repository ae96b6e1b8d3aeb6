package org.rondo.supervise;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Failure;
import org.rondo.fault.Reports;
import org.rondo.spi.Topology;

/**
 * Notices a host that has vanished. The hosts form a ring, in which the first rank of each pings that of the next. If no
 * answer comes, it pings all ranks of that host, since one of them may merely be stopped.
 */
final class Heartbeat {
    private static final long PERIOD_NANOS = 1_000_000_000;

    /** More time than this between two looks was spent stopped, perhaps with the whole job, and does not count. */
    private static final long LONGEST_TICK_NANOS = 200_000_000;

    private final ControlPort port;
    private final Duration limit;
    private final int[] watched;

    /** A rank gets no further ping until it has answered, so none pile up. */
    private final Set<Integer> pinged = new HashSet<>();

    private String name = "";
    private long lastLook = System.nanoTime();
    private long silentNanos;

    Heartbeat(Topology topology, ControlPort port, Duration limit) {
        this.port = port;
        this.limit = limit;
        int[] hosts = topology.hosts();
        this.watched = topology.ranksOnHost(hosts[(Arrays.binarySearch(hosts, topology.rank()) + 1) % hosts.length]);
        ping(watched[0]);
    }

    private void ping(int rank) {
        if (pinged.add(rank)) port.post(rank, ControlMessage.Kind.PING);
    }

    void onPong(ControlMessage pong) {
        pinged.remove(pong.origin());
        name = new String(pong.body(), UTF_8);
        silentNanos = 0;
    }

    /** Returns the failure once the host has been silent for too long. */
    @Nullable
    Failure advance() {
        long now = System.nanoTime();
        silentNanos += Math.min(now - lastLook, LONGEST_TICK_NANOS);
        lastLook = now;
        long limitNanos = TimeUnit.NANOSECONDS.convert(limit);
        if (silentNanos > Math.min(PERIOD_NANOS, limitNanos / 8)) ping(watched[0]);
        if (silentNanos > limitNanos / 4) {
            for (int rank : watched) ping(rank);
        }
        return silentNanos > limitNanos ? Reports.lostHost(name, watched, limit, Limits.HOST_TIMEOUT) : null;
    }
}
