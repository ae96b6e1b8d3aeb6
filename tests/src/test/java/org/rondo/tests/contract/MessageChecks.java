package org.rondo.tests.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.rondo.tests.contract.Model.assertHolds;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.rondo.DataType;
import org.rondo.Message;
import org.rondo.Request;
import org.rondo.Span;
import org.rondo.Status;
import org.rondo.Team;

public final class MessageChecks {
    private MessageChecks() {}

    private static int next(Team team) {
        return (team.rank() + 1) % team.size();
    }

    private static int previous(Team team) {
        return (team.rank() + team.size() - 1) % team.size();
    }

    /** An awaited request gives its innards to the next ones. */
    public static void anAwaitedRequestKeepsItsStatus(Team team) {
        Request first = team.startReceive(Span.of(new int[3]), Team.ANY_SOURCE, 1);
        team.startSend(Span.of(new int[2]), next(team), 1).await();
        Status status = first.await();
        Request second = team.startReceive(Span.of(new double[1]), previous(team), 2);
        assertEquals(List.of(true, false), List.of(first.test(), first.cancel()));
        team.send(Span.of(new double[1]), next(team), 2);
        assertEquals(2, second.await().tag());
        assertEquals(status, first.await());
        assertEquals(List.of(previous(team), 1, 2L), List.of(status.source(), status.tag(), status.count()));
    }

    public static void everySizeAndShapeArrives(Team team) {
        SplittableRandom own = new SplittableRandom(team.rank());
        for (int count : Shape.COUNTS) {
            for (Shape shape : List.of(Shape.ARRAY, Shape.ALLOCATED, Shape.any(own), Shape.any(own))) {
                Span data = shape.holding(team, Model.values(count, team.rank(), count));
                Span into = (own.nextBoolean() ? shape : Shape.any(own)).zeros(team, count + 2);
                if (team.rank() % 2 == 0) team.send(data, next(team), count);
                Status status = team.receive(into.slice(1, count + 1), previous(team), count);
                if (team.rank() % 2 == 1) team.send(data, next(team), count);
                assertEquals(
                        List.of(previous(team), count, (long) count),
                        List.of(status.source(), status.tag(), status.count()));
                assertHolds(into.slice(1, count), Model.values(count, previous(team), count), shape + " " + count);
                assertHolds(into.select(new int[] {0, count + 1}), new double[2], "the neighbours");
            }
        }
    }

    public static void sendReceiveMayReplaceItsData(Team team) {
        SplittableRandom own = new SplittableRandom(team.rank());
        for (int count : Shape.COUNTS) {
            Span data = Shape.any(own).holding(team, Model.values(1, team.rank(), count));
            assertEquals(
                    count,
                    team.sendReceive(data, next(team), data, previous(team)).count());
            assertHolds(data, Model.values(1, previous(team), count), count);
        }
    }

    public static void messagesOfMixedSizesDoNotOvertake(Team team) {
        int[] counts = new SplittableRandom(5)
                .ints(600, 0, 8)
                .map(k -> k == 0 ? 3000 : k * k * k)
                .toArray();
        Request[] sends = new Request[counts.length];
        for (int i = 0; i < counts.length; i++) {
            sends[i] = team.startSend(Span.of(Model.values(i, team.rank(), counts[i])), next(team), i % 3);
        }
        for (int i = 0; i < counts.length; i++) {
            Message message = team.receive(previous(team), Team.ANY_TAG);
            assertEquals(i % 3, message.tag());
            assertHolds(message.data(), Model.values(i, previous(team), counts[i]), i);
        }
        Request.awaitAll(sends);
    }

    public static void tagsMatchInAnyOrder(Team team) {
        int messages = 3000;
        int[] posted = new int[messages];
        Request[] receives = new Request[messages];
        for (int i = 0; i < messages; i++) {
            receives[i] =
                    team.startReceive(Span.of(posted).slice(i, 1), i % 2 == 0 ? Team.ANY_SOURCE : previous(team), i);
        }
        for (int tag = 2 * messages - 1; tag >= 0; tag--) team.send(Span.of(new int[] {tag}), next(team), tag);
        Request.awaitAll(receives);
        int[] value = new int[1];
        for (int i = 0; i < messages; i++) {
            assertEquals(i, posted[i]);
            team.receive(Span.of(value), i % 2 == 0 ? Team.ANY_SOURCE : previous(team), messages + i);
            assertEquals(messages + i, value[0]);
        }
    }

    public static void wildcardsTakeEveryRanksMessage(Team team) {
        team.send(Span.of(new long[] {team.rank()}), 0, Integer.MAX_VALUE - team.rank());
        BitSet heard = new BitSet();
        for (int i = 0; team.rank() == 0 && i < team.size(); i++) {
            long[] value = new long[1];
            Status status = team.receive(Span.of(value), Team.ANY_SOURCE, Team.ANY_TAG);
            assertEquals(status.source(), value[0]);
            assertEquals(Integer.MAX_VALUE - status.source(), status.tag());
            heard.set(status.source());
        }
        assertEquals(team.rank() == 0 ? team.size() : 0, heard.cardinality());
    }

    public static void shapesNeedNotAgree(Team team) {
        int[][] rows = {{1, 2, 3}, {}, {4}, {5, 6}};
        int[] flat = new int[6];
        team.sendReceive(Span.of(rows), next(team), Span.of(flat), previous(team));
        assertArrayEquals(new int[] {1, 2, 3, 4, 5, 6}, flat);
        char[][] letters = new char[2][2];
        team.sendReceive(Span.of("ring".toCharArray()), next(team), Span.of(letters), previous(team));
        assertArrayEquals(new char[][] {{'r', 'i'}, {'n', 'g'}}, letters);
    }

    public static void probesLeaveTheMessage(Team team) {
        assertEquals(Optional.empty(), team.tryProbe(Team.ANY_SOURCE, 9));
        for (int count : new int[] {0, 5, 50_000}) {
            Request send = team.startSend(Span.of(new float[count]), next(team), 4);
            Status status = team.probe(previous(team), Team.ANY_TAG);
            assertEquals(
                    List.of(4, (long) count, DataType.FLOAT), List.of(status.tag(), status.count(), status.type()));
            assertEquals(Optional.of(status), team.tryProbe(Team.ANY_SOURCE, 4));
            assertEquals(status, team.receive(Span.of(new float[count]), status.source(), 4));
            send.await();
        }
    }

    public static void noRankDoesNothing(Team team) {
        Span data = Span.of(new int[] {7});
        team.send(data, Team.NO_RANK);
        team.sendSynchronous(data, Team.NO_RANK);
        assertEquals(Team.NO_RANK, team.receive(data, Team.NO_RANK).source());
        assertEquals(0, team.receive(Team.NO_RANK).data().count());
        assertEquals(0, team.sendReceive(data, Team.NO_RANK, data, Team.NO_RANK).count());
        assertEquals(0, team.probe(Team.NO_RANK).count());
        assertTrue(team.startSend(data, Team.NO_RANK).test());
        assertEquals(0, team.startReceive(data, Team.NO_RANK).await().count());
        assertEquals(7, data.getInt(0));
    }

    public static void aSendToOneselfIsACopy(Team team) {
        double[] values = Model.values(2, 0, 300_000);
        double[] sent = values.clone();
        team.send(Span.of(sent), team.rank());
        sent[0] = 0;
        assertHolds(team.receive(team.rank()).data(), values, "to self");
    }

    public static void aSynchronousSendWaitsForItsReceive(Team team) {
        for (int count : new int[] {0, 1}) {
            Request send = team.startSendSynchronous(Span.of(new int[count]), next(team));
            team.barrier();
            assertFalse(send.test());
            team.barrier();
            Request receive = team.startReceive(Span.of(new int[1]), previous(team));
            assertEquals(count, send.await().count());
            assertEquals(count, receive.await().count());
        }
    }

    public static void awaitAnyReturnsEachRequestOnce(Team team) {
        int[] values = new int[4];
        Request[] requests = new Request[5];
        for (int i = 0; i < 4; i++)
            requests[i] = team.startReceive(Span.of(values).slice(i, 1), previous(team), i);
        for (int tag : new int[] {2, 0, 3, 1}) {
            team.send(Span.of(new int[] {10 + tag}), next(team), tag);
            assertEquals(tag, Request.awaitAny(requests));
            team.barrier();
        }
        assertEquals(-1, Request.awaitAny(requests));
        assertArrayEquals(new int[] {10, 11, 12, 13}, values);
    }

    public static void aCancelledReceiveLeavesItsMessage(Team team) {
        int[] value = new int[1];
        Request cancelled = team.startReceive(Span.of(new int[1]), previous(team));
        assertTrue(cancelled.cancel());
        assertTrue(cancelled.await().isCancelled());
        Request receive = team.startReceive(Span.of(value), previous(team));
        team.barrier();
        team.send(Span.of(new int[] {3}), next(team));
        while (!receive.test()) Thread.onSpinWait();
        assertFalse(receive.cancel());
        assertEquals(3, value[0]);
    }

    public static void requestsKeepTheirArraysThroughCollections(Team team) {
        Request[] sends = new Request[6];
        Request[] receives = new Request[sends.length];
        double[][] into = new double[sends.length][40_000];
        for (int i = 0; i < sends.length; i++) {
            sends[i] = team.startSend(Span.of(Model.values(i, team.rank(), 40_000)), next(team), i);
            receives[i] = team.startReceive(Span.of(into[i]), previous(team), i);
            if (i % 3 == 1 && team.rank() < 2) System.gc();
        }
        Request.awaitAll(receives);
        Request.awaitAll(sends);
        for (int i = 0; i < sends.length; i++) assertArrayEquals(Model.values(i, previous(team), 40_000), into[i]);
    }

    /** Whatever this left behind would disturb the check that runs next. */
    public static void theEndOfARunSettlesRequests(Team team) {
        team.startReceive(Span.of(new double[1]), Team.ANY_SOURCE, 77);
        team.startSend(Span.of(Model.values(3, team.rank(), 100_000)), next(team));
        assertHolds(team.receive(previous(team)).data(), Model.values(3, previous(team), 100_000), "unawaited");
    }

    public static void aLongQueueKeepsEveryPayload(Team team) {
        int next = (team.rank() + 1) % team.size();
        for (int round = 0; round < 2; round++) {
            for (int tag = 0; tag < 2000; tag++)
                team.send(Span.of(IntStream.range(tag, tag + tag % 21).toArray()), next, tag);
            for (int tag = 1999; tag >= 0; tag--) {
                assertArrayEquals(
                        IntStream.range(tag, tag + tag % 21).toArray(),
                        team.receive(Team.ANY_SOURCE, tag).data().toIntArray());
            }
        }
    }
}
