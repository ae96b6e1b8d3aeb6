package org.rondo.tests.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;
import org.rondo.*;
import org.rondo.linalg.*;
import org.rondo.mesh.HaloArray;

/** What happens when a second thread of a rank calls. */
public final class ThreadChecks {
    private ThreadChecks() {}

    /** The operator runs in mid-call, so all that its helper tries meanwhile meets a call that is under way. */
    public static void aRefusedCallHasNoEffect(Team team) {
        Window window = team.window(DataType.INT, 1);
        Span allocated = team.allocate(DataType.INT, 1);
        Request pending = team.startReceive(Span.of(new int[1]), team.rank(), 9);
        Grid grid = team.grid(0);
        HaloArray array = HaloArray.of2D(grid, 8, 8, 1);
        DistributedVector vector = DistributedVector.zeros(team, team.size());
        DistributedSparseMatrix.Builder builder = DistributedSparseMatrix.builder(team, team.size(), team.size());
        builder.add(team.rank(), team.rank(), 2);
        vector.fill(1);
        Span some = Span.of(new int[team.size()]);
        List<Executable> calls = List.of(
                () -> team.allReduce(99.0, Op.SUM),
                () -> team.allReduce(99, Op.SUM),
                () -> team.allReduce(99L, Op.SUM),
                () -> team.allReduce(99f, Op.SUM),
                () -> team.minLoc(-99, 0),
                () -> team.exactSum(new ExactSum()),
                () -> team.shift(some, some, 1),
                () -> team.allToAll(some, some),
                () -> team.allGather(some),
                () -> team.broadcastObject("text", Codec.string(), 0),
                () -> team.send(some, team.rank()),
                () -> team.startSend(some, team.rank()),
                () -> team.tryProbe(Team.ANY_SOURCE),
                team::startBarrier,
                team::duplicate,
                () -> team.grid(0),
                () -> grid.along(0),
                () -> team.window(DataType.INT, 1),
                () -> team.allocate(DataType.INT, 1),
                () -> team.free(allocated),
                () -> team.region("refused"),
                pending::cancel,
                pending::test,
                () -> window.putAndSignal(Span.of(new int[] {99}), team.rank(), 0),
                () -> window.fetchAndAdd(99, team.rank(), 0),
                () -> window.lock(team.rank()),
                window::close,
                array::startExchange,
                vector::norm,
                builder::build);
        AtomicInteger interruptions = new AtomicInteger();
        Op sum = Op.of("sum", 1, (left, right) -> {
            interruptions.incrementAndGet();
            CompletableFuture.runAsync(
                            () -> calls.forEach(call -> assertThat(assertThrows(IllegalStateException.class, call))
                                    .hasMessageContaining("inside another Rondo call")),
                            task -> Thread.ofPlatform().start(task))
                    .join();
            right.setDouble(0, left.getDouble(0) + right.getDouble(0));
        });

        assertEquals(team.size(), team.allReduce(1.0, sum));

        assertEquals(team.size() > 1, team.allReduce(interruptions.get(), Op.SUM) > 0);
        assertTrue(team.tryProbe(Team.ANY_SOURCE, Team.ANY_TAG).isEmpty());
        assertTrue(pending.cancel());
        assertArrayEquals(new int[1], window.local().toIntArray());
        window.lock(team.rank()).close();
        team.free(allocated);
        array.exchange();
        assertEquals(team.size(), vector.sum());
        assertEquals(2.0 * team.size(), builder.build().diagonal().sum());
    }

    /** Whichever thread gets in, each sum is that of one call from every rank. */
    public static void threadsThatRaceGetRightSums(Team team) {
        int rounds = 1500;
        AtomicBoolean over = new AtomicBoolean();
        CompletableFuture<Void> rival = CompletableFuture.runAsync(
                () -> {
                    while (!over.get()) {
                        // It writes its operand, and is then refused: for its operator, if not for its thread.
                        assertThrows(RuntimeException.class, () -> team.allReduce(99.0, Op.XOR));
                        LockSupport.parkNanos(20_000);
                    }
                },
                task -> Thread.ofPlatform().start(task));
        try {
            for (int round = 0; round < rounds; ) {
                try {
                    assertEquals((double) round * team.size(), team.allReduce((double) round, Op.SUM));
                    round++;
                } catch (IllegalStateException refused) {
                    assertThat(refused).hasMessageContaining("inside another Rondo call");
                }
            }
        } finally {
            over.set(true);
            rival.join();
        }
    }

    public static void closingOnAnotherThreadRefusesNoCall(Team team) {
        List<Team> copies = Stream.generate(team::duplicate).limit(100).toList();
        var closer = CompletableFuture.runAsync(
                () -> copies.forEach(Team::close), task -> Thread.ofPlatform().start(task));
        while (!closer.isDone()) assertTrue(team.tryProbe(Team.ANY_SOURCE).isEmpty());
        closer.join();
    }

    public static void threadsMayTakeTurns(Team team) {
        for (int round = 0; round < 1100; round++) team.tryProbe(Team.ANY_SOURCE);
        for (Thread.Builder kind : List.of(Thread.ofPlatform(), Thread.ofVirtual())) {
            assertEquals(
                    team.size(),
                    CompletableFuture.supplyAsync(() -> team.allReduce(1, Op.SUM), kind::start)
                            .join());
            assertEquals(team.size(), team.allReduce(1, Op.SUM));
        }
    }

    public static void aWaitKeepsItsInterrupt(Team team) throws InterruptedException {
        if (team.rank() == 0) Thread.sleep(30);
        Thread.currentThread().interrupt();
        team.barrier();
        assertTrue(Thread.interrupted());
    }
}
