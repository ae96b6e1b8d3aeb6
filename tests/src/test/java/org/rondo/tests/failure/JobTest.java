package org.rondo.tests.failure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.rondo.DataType;
import org.rondo.DeadlockException;
import org.rondo.MismatchException;
import org.rondo.Op;
import org.rondo.RankFailedException;
import org.rondo.RankProgram;
import org.rondo.Request;
import org.rondo.Rondo;
import org.rondo.RondoException;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.TimeLimitException;
import org.rondo.linalg.DistributedVector;

/** A job of threads, as a user's own test sees it. */
class JobTest {
    @Test
    void callReturnsResultsInRankOrder() {
        assertThat(Rondo.threads(3).<Integer>call(team -> team.rank() == 1 ? null : team.rank()))
                .containsExactly(0, null, 2);
    }

    @Test
    void aFailedAssertionIsTheCause() {
        AssertionError assertion = new AssertionError("expected 4");
        var thrown = assertThrows(
                RankFailedException.class,
                () -> Rondo.threads(4).run(team -> {
                    if (team.rank() == 2) throw assertion;
                    team.barrier();
                }));
        assertThat(thrown.rank()).isEqualTo(2);
        assertThat(thrown.getCause()).isSameAs(assertion);
    }

    @Test
    void abortCarriesItsStatusAndLine() {
        var thrown = assertThrows(
                RankFailedException.class,
                () -> Rondo.threads(2).run(team -> {
                    if (team.rank() == 1) team.abort(42);
                    team.barrier();
                }));
        assertThat(thrown.status()).isEqualTo(42);
        assertThat(thrown).hasMessageContaining("rank 1 called abort(42) at JobTest.java:");
    }

    @Test
    void strictModeShowsALatentDeadlock() {
        RankProgram sendFirst = team -> {
            team.send(Span.of(new long[1]), 1 - team.rank());
            team.receive(Span.of(new long[1]), 1 - team.rank());
        };
        Rondo.threads(2).run(sendFirst);
        assertThrows(DeadlockException.class, () -> Rondo.threads(2).strict().run(sendFirst));
        assertThrows(
                DeadlockException.class,
                () -> Rondo.threads(1).strict().run(team -> team.send(Span.of(new int[1]), 0)));
    }

    @Test
    void strictModeGivesTheLineOfANonBlockingCall() {
        for (Mistake mistake : new Mistake[] {Mistake.TOO_LONG, Mistake.DIFFERENT_ROOTS_WITHOUT_BLOCKING}) {
            assertThat(assertThrows(
                            MismatchException.class,
                            () -> Rondo.threads(2).strict().run(mistake.program)))
                    .hasMessageContaining("Mistake.java:");
        }
    }

    @Test
    void strictModeTellsTheCopiesOfOneLoopApart() {
        RankProgram mixUp = team -> Stream.generate(DistributedVector.zeros(team, 4)::copy)
                .limit(2)
                .toList()
                .get(team.rank())
                .norm();
        assertThat(assertThrows(
                        MismatchException.class, () -> Rondo.threads(2).strict().run(mixUp)))
                .hasMessageContainingAll("norm() on copy 1 of object 1", "norm() on copy 2 of object 1");
    }

    @Test
    void aMessageThatDoesNotFitWritesNothing() {
        for (int count : new int[] {2, 100_000}) {
            int[] into = new int[count - 1];
            assertThrows(
                    MismatchException.class,
                    () -> Rondo.threads(2).run(team -> {
                        int[] ones = new int[count];
                        Arrays.fill(ones, 1);
                        if (team.rank() == 0) team.send(Span.of(ones), 1);
                        else team.receive(Span.of(into), 0);
                    }));
            assertThat(into).containsOnly(0);
        }
    }

    @Test
    void aTimeoutSaysWhereEachRankIs() {
        var thrown = assertThrows(
                TimeLimitException.class,
                () -> Rondo.threads(2).timeout(Duration.ofSeconds(1)).run(team -> {
                    if (team.rank() == 0) team.receive(1);
                    else Thread.sleep(600_000);
                }));
        assertThat(thrown.getMessage())
                .containsPattern("rank 0  receive.*  JobTest.java:\\d+")
                .containsPattern("rank 1  running  JobTest.java:\\d+");
    }

    @Test
    void aLargeReportGroupsRanksThatWaitInOnePlace() {
        var thrown = assertThrows(
                DeadlockException.class,
                () -> Rondo.threads(64).run(team -> {
                    if (team.rank() < 60) team.receive((team.rank() + 1) % 60);
                    else team.barrier();
                }));
        assertThat(thrown.getMessage()).contains("ranks 0-59  receive  JobTest.java:", "rank 63  barrier()");
        assertThat(thrown.getMessage().lines()).hasSizeLessThan(12);
    }

    @Test
    void sleepingAndPollingAreNotDeadlocks() {
        assertThat(Rondo.threads(3).<Integer>call(team -> {
                    if (team.rank() == 0) Thread.sleep(700);
                    if (team.rank() == 1) {
                        Request receive = team.startReceive(Span.of(new int[1]), 2);
                        for (int i = 0; i < 140 && !receive.test(); i++) Thread.sleep(10);
                        receive.cancel();
                    }
                    return team.allReduce(1, Op.SUM);
                }))
                .containsOnly(3);
    }

    @Test
    void aRankThatIgnoresItsInterruptIsAbandonedSafely() throws Exception {
        Semaphore release = new Semaphore(0);
        CompletableFuture<RondoException> late = new CompletableFuture<>();
        assertThrows(
                RankFailedException.class,
                () -> Rondo.threads(2).run(team -> {
                    if (team.rank() == 0) throw new IllegalStateException();
                    release.acquireUninterruptibly();
                    late.completeAsync(() -> assertThrows(RondoException.class, team::barrier), Runnable::run);
                }));
        release.release();
        assertThat(late.get()).isInstanceOf(RankFailedException.class);
    }

    @Test
    void returningWhileAnotherThreadIsInACallIsAFailure() throws Exception {
        CompletableFuture<RondoException> helpersEnd = new CompletableFuture<>();
        var thrown = assertThrows(
                RankFailedException.class,
                () -> Rondo.threads(2).run(team -> {
                    if (team.rank() == 1) Thread.sleep(600_000);
                    Thread helper = new Thread(() -> helpersEnd.completeAsync(
                            () -> assertThrows(RondoException.class, () -> team.receive(1)), Runnable::run));
                    helper.start();
                    while (helper.isAlive() && helper.getState() != Thread.State.TIMED_WAITING) Thread.sleep(1);
                }));
        assertThat(helpersEnd.get()).isInstanceOf(RankFailedException.class);
        assertThat(thrown).hasMessageContaining("another thread was inside a call");
    }

    @Test
    void interruptingTheHostStopsTheJob() {
        Thread host = Thread.currentThread();
        assertThrows(
                RondoException.class,
                () -> Rondo.threads(2).run(team -> {
                    host.interrupt();
                    Thread.sleep(600_000);
                }));
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void teamsAndSpansEndWithTheirRun() {
        Object[] kept = Rondo.threads(1)
                .call(team -> new Object[] {team, team.allocate(DataType.INT, 2).slice(1, 1)})
                .getFirst();
        assertThrows(IllegalStateException.class, ((Team) kept[0])::barrier);
        assertThrows(IllegalStateException.class, () -> ((Span) kept[1]).getInt(0));
    }

    @Test
    void withoutALauncherJoinGivesATeamOfOne() {
        try (Team team = Rondo.join()) {
            assertEquals(1, team.size());
            assertEquals(7, team.allReduce(7, Op.SUM));
        }
    }

    @Test
    void impossibleRankCountsAreRefused() {
        assertThrows(IllegalArgumentException.class, () -> Rondo.threads(0));
        assertThat(assertThrows(IllegalArgumentException.class, () -> Rondo.threads(1_000_000)))
                .hasMessageContaining("at most 1024");
    }

    @Test
    void manyThreadsShareFewCores() {
        Rondo.threads(256).run(team -> {
            int[] out = new int[team.size()];
            int[] in = new int[team.size()];
            Arrays.fill(in, team.rank());
            team.allToAll(Span.of(in), Span.of(out));
            assertEquals(team.allReduce(team.rank(), Op.SUM), Arrays.stream(out).sum());
        });
    }

    /** More peers than a rank has circles of bytes, so those pass from ring to ring. */
    @Test
    void everyPairOfALargeJobCanTalk() {
        Rondo.threads(140).run(team -> {
            int[] data = new int[20];
            for (int round = 0; round < 2; round++) {
                for (int peer = 0; peer < team.size(); peer++) {
                    Arrays.fill(data, (round * 1000 + team.rank()) * 1000 + peer);
                    team.send(Span.of(data), peer);
                }
                for (int peer = 0; peer < team.size(); peer++) {
                    team.receive(Span.of(data), peer);
                    assertThat(data).containsOnly((round * 1000 + peer) * 1000 + team.rank());
                }
            }
        });
    }
}
