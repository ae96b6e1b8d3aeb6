package org.rondo.collective;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.rondo.memory.Memory;

/** Plays every rank's plan of one collective, without data, and counts what the busiest rank does. */
final class Traffic {
    private record Message(long bytes, int round) {}

    private static final class Rank {
        final Plan plan = new Plan(_ -> Memory.EMPTY);
        final Map<Integer, ArrayDeque<Message>> arrived = new HashMap<>();
        final ArrayDeque<Plan.Step> awaited = new ArrayDeque<>();
        final Map<Integer, Long> sentTo = new HashMap<>();
        int next;
        int round;
        int roundAfterWait;
        int sends;
        int receives;
        long sentBytes;
        long receivedBytes;
    }

    private final List<Rank> ranks = new ArrayList<>();

    Traffic(int size, IntFunction<Call> calls) {
        for (int rank = 0; rank < size; rank++) {
            ranks.add(new Rank());
            ranks.getLast().plan.build(calls.apply(rank));
        }
        for (boolean moved = true; moved; ) {
            moved = false;
            for (int rank = 0; rank < size; rank++) moved |= advance(rank);
        }
        for (Rank rank : ranks) {
            assertThat(rank.next).as("steps before a deadlock").isEqualTo(rank.plan.length());
            assertThat(rank.arrived.values()).as("messages never received").allMatch(ArrayDeque::isEmpty);
        }
    }

    private boolean advance(int self) {
        Rank rank = ranks.get(self);
        int first = rank.next;
        for (; rank.next < rank.plan.length(); rank.next++) {
            Plan.Step step = rank.plan.step(rank.next);
            if (step.action == Plan.Action.SEND) {
                rank.sends++;
                rank.sentBytes += step.bytes;
                rank.sentTo.merge(step.peer, step.bytes, Long::sum);
                from(ranks.get(step.peer), self).add(new Message(step.bytes, rank.round + 1));
            } else if (step.action == Plan.Action.RECEIVE) {
                rank.receives++;
                rank.receivedBytes += step.bytes;
                rank.awaited.add(step);
            } else if (step.action == Plan.Action.WAIT && !tryWait(rank)) {
                break;
            }
        }
        return rank.next > first;
    }

    private static boolean tryWait(Rank rank) {
        for (; !rank.awaited.isEmpty(); rank.awaited.removeFirst()) {
            Plan.Step receive = rank.awaited.getFirst();
            Message message = from(rank, receive.peer).poll();
            if (message == null) return false;
            if (message.bytes != receive.bytes) throw new AssertionError(message + " meets " + receive.bytes);
            rank.roundAfterWait = Math.max(rank.roundAfterWait, message.round);
        }
        rank.round = rank.roundAfterWait;
        return true;
    }

    private static ArrayDeque<Message> from(Rank rank, int peer) {
        return rank.arrived.computeIfAbsent(peer, _ -> new ArrayDeque<>(1));
    }

    /** The longest chain of messages of which each waits for the one before. */
    int rounds() {
        return ranks.stream().mapToInt(rank -> rank.round).max().orElseThrow();
    }

    /** The most that any rank sends or receives. */
    int messages() {
        return ranks.stream()
                .mapToInt(rank -> Math.max(rank.sends, rank.receives))
                .max()
                .orElseThrow();
    }

    /** The most that any rank sends or receives. */
    long bytes() {
        return ranks.stream()
                .mapToLong(rank -> Math.max(rank.sentBytes, rank.receivedBytes))
                .max()
                .orElseThrow();
    }

    /** The most ranks that any one sends to. */
    int peers() {
        return ranks.stream().mapToInt(rank -> rank.sentTo.size()).max().orElseThrow();
    }

    /** The most that any host sends to others. */
    long bytesLeavingAHost(int[] hostOf) {
        long[] sent = new long[hostOf.length];
        for (int rank = 0; rank < hostOf.length; rank++) {
            int host = hostOf[rank];
            ranks.get(rank).sentTo.forEach((peer, bytes) -> sent[host] += hostOf[peer] == host ? 0 : bytes);
        }
        return Arrays.stream(sent).max().orElseThrow();
    }
}
