package org.rondo.mpi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * The network of one job of the {@link ScriptedMpi}. It takes every liberty that MPI allows: messages are late, those of
 * different tags or senders overtake each other, a send's buffer is read only as it is matched, and ranks hear of a match
 * or a collective at different times. Its script can also cut a host off, or make a send fail.
 */
public final class ScriptedNetwork {
    static final int ANY_SOURCE = -2;

    /** A send, a receive or a collective. It is complete once {@code doneAt} has passed. */
    static final class Request {
        final ScriptedNetwork network;
        final int comm;
        final int rank;
        final int peer;
        final int tag;
        final MemorySegment data;
        boolean persistent;
        boolean active;
        boolean matched;
        long doneAt;
        int source;

        Request(ScriptedNetwork network, int comm, int rank, int peer, int tag, MemorySegment data) {
            this.network = network;
            this.comm = comm;
            this.rank = rank;
            this.peer = peer;
            this.tag = tag;
            this.data = data;
        }

        boolean isDone() {
            return matched && System.nanoTime() - doneAt >= 0;
        }
    }

    private record Message(Request send, MemorySegment data, long arrivesAt) {}

    private record Route(int comm, int from, int to, int tag) {}

    private record Meeting(int comm, int number) {}

    private final int[] hostOf;
    private final Random random;
    private final List<List<Message>> incoming = new ArrayList<>();
    private final List<List<Request>> posted = new ArrayList<>();
    private final Map<Route, Long> lastArrival = new HashMap<>();
    private final Map<Meeting, Map<Request, Long>> meetings = new HashMap<>();
    private final int[][] meetingsBegun;
    private volatile long mostDelayNanos;
    private volatile long mostDataDelayNanos;
    private volatile int lostHost = -1;
    private volatile int failingRank = -1;
    private long bytesBetweenHosts;

    public ScriptedNetwork(int[] hostOf, long seed) {
        this.hostOf = hostOf;
        this.random = new Random(seed);
        this.meetingsBegun = new int[2][hostOf.length];
        for (int rank = 0; rank < hostOf.length; rank++) {
            incoming.add(new ArrayList<>());
            posted.add(new ArrayList<>());
        }
    }

    /** From now on, each message and each answer takes up to this long. */
    public void delay(Duration most) {
        mostDelayNanos = mostDataDelayNanos = most.toNanos();
    }

    /** The same for the programs' traffic alone, which supervision then overtakes. */
    public void delayData(Duration most) {
        mostDataDelayNanos = most.toNanos();
    }

    /** From now on, nothing gets in or out. */
    public void cutOff(int host) {
        lostHost = host;
    }

    /** From now on, the sends of this rank's program return an error. */
    public void failSendsOf(int rank) {
        failingRank = rank;
    }

    /** Those of the programs' messages, so far. */
    public synchronized long bytesBetweenHosts() {
        return bytesBetweenHosts;
    }

    int size() {
        return hostOf.length;
    }

    int hostOf(int rank) {
        return hostOf[rank];
    }

    private long later(int comm) {
        return System.nanoTime()
                + random.nextLong((comm == ScriptedMpi.DATA ? mostDataDelayNanos : mostDelayNanos) + 1);
    }

    /** Returns false if it fails. */
    synchronized boolean send(Request send, boolean synchronous) {
        if (send.comm == ScriptedMpi.DATA && send.rank == failingRank) return false;
        boolean crosses = hostOf[send.rank] != hostOf[send.peer];
        if (crosses && send.comm == ScriptedMpi.DATA) bytesBetweenHosts += send.data.byteSize();
        if (crosses && (hostOf[send.rank] == lostHost || hostOf[send.peer] == lostHost)) return true;
        boolean buffered = !synchronous && random.nextInt(4) > 0;
        MemorySegment data = buffered ? MemorySegment.ofArray(send.data.toArray(JAVA_BYTE)) : send.data;
        long arrivesAt =
                lastArrival.merge(new Route(send.comm, send.rank, send.peer, send.tag), later(send.comm), Math::max);
        incoming.get(send.peer).add(new Message(send, data, arrivesAt));
        if (buffered) complete(send, System.nanoTime());
        return true;
    }

    synchronized void post(Request receive) {
        posted.get(receive.rank).add(receive);
    }

    synchronized void cancel(Request receive) {
        posted.get(receive.rank).remove(receive);
    }

    /** Matches what has come for a rank, in the order in which its receives were posted. */
    synchronized void progress(int rank) {
        if (incoming.get(rank).isEmpty()) return;
        long now = System.nanoTime();
        posted.get(rank).removeIf(receive -> {
            Message message = find(rank, receive.comm, receive.peer, receive.tag, now);
            if (message == null) return false;
            incoming.get(rank).removeIf(other -> other.send.equals(message.send));
            receive.data.copyFrom(message.data);
            receive.source = message.send.rank;
            complete(receive, now);
            if (!message.send.matched) complete(message.send, later(receive.comm));
            return true;
        });
    }

    /** The sender of such a message that has come, or -1. */
    synchronized int probe(int rank, int comm, int from, int tag) {
        progress(rank);
        Message message = find(rank, comm, from, tag, System.nanoTime());
        return message == null ? -1 : message.send.rank;
    }

    private Message find(int rank, int comm, int from, int tag, long now) {
        for (Message message : incoming.get(rank)) {
            Request send = message.send;
            if (send.comm == comm
                    && send.tag == tag
                    && (from == ANY_SOURCE || from == send.rank)
                    && now - message.arrivesAt >= 0) return message;
        }
        return null;
    }

    /** A sum of one long, which goes to the request's data if it has any. */
    synchronized void meet(Request arrival, long share) {
        Meeting meeting = new Meeting(arrival.comm, meetingsBegun[arrival.comm][arrival.rank]++);
        Map<Request, Long> present = meetings.computeIfAbsent(meeting, _ -> new HashMap<>());
        present.put(arrival, share);
        if (present.size() < size() || lostHost >= 0) return;
        long sum = present.values().stream().mapToLong(Long::longValue).sum();
        for (Request request : meetings.remove(meeting).keySet()) {
            if (request.data.byteSize() > 0) request.data.set(JAVA_LONG, 0, sum);
            complete(request, later(request.comm));
        }
    }

    private static void complete(Request request, long at) {
        request.doneAt = at;
        request.matched = true;
    }
}
