package org.rondo.tests.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.rondo.*;
import org.rondo.tests.failure.RandomProgram;

class SeedTest {
    private static final int SCALE = Boolean.getBoolean("rondo.long") ? 50 : 1;

    private static Job job(int ranks) {
        return Rondo.threads(ranks).timeout(Duration.ofSeconds(60));
    }

    private static Span one() {
        return Span.of(new int[1]);
    }

    @Test
    void aSeedGivesOneRunAndEachSeedAnother() {
        Set<Object> runs = new HashSet<>();
        for (int seed = 0; seed < 12 * SCALE; seed++) {
            Job job = (seed % 2 == 0 ? job(4) : job(4).hosts(1, 2, 1)).seed(seed);
            if (seed % 3 == 0) job = job.strict();
            Object run = job.call(Scramble::run);
            assertThat((Object) job.call(Scramble::run)).as("seed %d", seed).isEqualTo(run);
            runs.add(run);
        }
        assertThat(runs).hasSize(12 * SCALE);
    }

    @Test
    void correctRandomProgramsPass() {
        for (int seed = 0; seed < 20 * SCALE; seed++)
            (seed % 2 == 0 ? job(3) : job(5).hosts(2, 3)).seed(seed).run(new RandomProgram(seed, false));
    }

    /** Rank 1 sleeps, rank 2 computes, and rank 3 sends only after a wildcard of its own. */
    @Test
    void aWildcardMeetsEverySenderThatItCould() {
        Set<Integer> firsts = ConcurrentHashMap.newKeySet();
        job(5).explore(60).run(team -> {
            if (team.rank() == 1) Thread.sleep(5);
            for (long start = System.nanoTime(); team.rank() == 2 && System.nanoTime() - start < 5_000_000; )
                Thread.onSpinWait();
            if (team.rank() == 4) team.send(one(), 3);
            if (team.rank() == 3) team.receive(Team.ANY_SOURCE);
            if (team.rank() > 0) team.send(one(), 0);
            if (team.rank() > 0) return;
            firsts.add(team.receive(Team.ANY_SOURCE).source());
            for (int left = 3; left > 0; left--) team.receive(Team.ANY_SOURCE);
        });
        assertThat(firsts).containsExactlyInAnyOrder(1, 2, 3, 4);
    }

    @Test
    void aHeldWildcardKeepsItsPlaceBeforeALaterReceive() {
        job(2).explore(20).run(team -> {
            for (int tag = 0; team.rank() == 1 && tag < 2; tag++) team.send(one(), 0, tag);
            if (team.rank() == 1) return;
            Request first = team.startReceive(one(), Team.ANY_SOURCE, Team.ANY_TAG);
            assertThat(team.probe(1, Team.ANY_TAG).tag()).isEqualTo(1);
            assertThat(team.receive(1, Team.ANY_TAG).tag()).isEqualTo(1);
            assertThat(first.await().tag()).isZero();
        });
    }

    @Test
    void theReportNamesTheSeedTheChoiceAndTheReplay() {
        RankProgram program = team -> {
            for (int i = 0; team.rank() == 0 && i < 3; i++) {
                if (team.receive(Team.ANY_SOURCE).source() == 3 && i == 0)
                    throw new IllegalStateException("3 came first");
            }
            if (team.rank() > 0) team.send(one(), 0);
        };
        Job job = job(4).hosts(1, 3);
        RankFailedException failure = catchThrowableOfType(
                RankFailedException.class, () -> job.explore(100).run(program));
        assertThat(failure).hasRootCauseMessage("3 came first");
        Matcher report = Pattern.compile("""
                seed (\\d+)\\. The choices that mattered:
                  rank 0  receive\\(from ANY_SOURCE, tag 0\\) met rank 3, and not ranks 1-2  SeedTest.java:\\d+
                To replay it: Rondo.threads\\(4\\).hosts\\(1, 3\\).seed\\(\\1\\), or -Drondo.seed=\\1$""").matcher(failure.getMessage());
        assertThat(report.find()).as(failure.getMessage()).isTrue();
        assertThatThrownBy(() -> job.seed(Long.parseLong(report.group(1))).run(program))
                .hasMessage(failure.getMessage());
    }

    @Test
    void resultsAreComparedDeeply() {
        assertThat(job(2).explore(5).call(team -> new int[][] {{team.rank()}}).get(1))
                .isDeepEqualTo(new int[][] {{1}});
        assertThatThrownBy(() -> job(4).explore(20).call(Scramble::run))
                .isInstanceOf(MismatchException.class)
                .hasMessageContainingAll("seed 1  [", "seed 2  [", "Rondo.threads(4).seed(1).explore(2)");
    }

    @Test
    void ranksMayAlsoWaitOutsideRondo() {
        for (int seed = 0; seed < 4; seed++) {
            CountDownLatch received = new CountDownLatch(1);
            List<Boolean> results = job(3).seed(seed).call(team -> {
                if (team.rank() == 2) return received.await(4, TimeUnit.SECONDS);
                if (team.rank() == 1) team.send(one(), 0);
                if (team.rank() == 1) return true;
                Request request = team.startReceive(one(), Team.ANY_SOURCE);
                while (request.await(Duration.ZERO).isEmpty()) Thread.onSpinWait();
                received.countDown();
                return true;
            });
            assertThat(results).containsOnly(true);
        }
    }

    @Test
    void whatCannotBeSimulatedIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> job(4).hosts(2, 3))
                .withMessageContaining("5 ranks in all");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> job(4).hosts(4, 0))
                .withMessageContaining("at least one rank");
        assertThatIllegalArgumentException().isThrownBy(() -> job(4).explore(0)).withMessageContaining("at least 1");
    }

    @Test
    void aHeldReceiveAdvancesWhileItsRankIsOutsideRondo() {
        for (int seed = 0; seed < 4; seed++) {
            CountDownLatch sent = new CountDownLatch(1);
            job(2).seed(seed).run(team -> {
                Request request = team.startReceive(one(), team.rank() == 0 ? Team.ANY_SOURCE : Team.NO_RANK);
                if (team.rank() == 1) team.sendSynchronous(one(), 0);
                if (team.rank() == 1) sent.countDown();
                sent.await();
                request.await();
            });
        }
    }

    @Test
    void aProbeBindsTheSameReceiveAndNoOtherProbe() {
        Set<Integer> found = ConcurrentHashMap.newKeySet();
        job(3).explore(30).run(team -> {
            if (team.rank() > 0) team.send(one(), 0, team.rank());
            if (team.rank() > 0) return;
            team.probe(1, 1);
            int source = team.probe(Team.ANY_SOURCE, Team.ANY_TAG).source();
            found.add(source);
            assertThat(team.tryProbe(Team.ANY_SOURCE, 1)).isPresent();
            assertThat(team.receive(Team.ANY_SOURCE, Team.ANY_TAG).source()).isEqualTo(source);
            team.receive(Team.ANY_SOURCE, Team.ANY_TAG);
        });
        assertThat(found).hasSize(2);
    }

    @Test
    void aCancelComesBeforeOrAfterItsMessage() {
        Set<Boolean> outcomes = ConcurrentHashMap.newKeySet();
        job(2).explore(50).run(team -> {
            if (team.rank() == 1) team.send(one(), 0);
            if (team.rank() == 1) return;
            Request request = team.startReceive(one(), 1);
            outcomes.add(request.cancel());
            if (request.await().isCancelled()) team.receive(one(), 1);
        });
        assertThat(outcomes).hasSize(2);
    }

    @Test
    void aSenderThatWaitsForThePoolIsWaitedFor() {
        Set<Integer> firsts = ConcurrentHashMap.newKeySet();
        job(3).explore(12).run(team -> {
            Runnable work = () -> {
                for (long start = System.nanoTime(); System.nanoTime() - start < 40_000_000; ) Thread.onSpinWait();
            };
            if (team.rank() == 2) Thread.startVirtualThread(work).join();
            if (team.rank() > 0) team.send(one(), 0);
            if (team.rank() > 0) return;
            firsts.add(team.receive(Team.ANY_SOURCE).source());
            team.receive(Team.ANY_SOURCE);
        });
        assertThat(firsts).hasSize(2);
    }

    @Test
    void strictModeFindsAnyForgottenRequest() {
        List<RankProgram> programs = List.of(
                team -> team.window(DataType.INT, 1).startPut(one(), 0, 0),
                Team::startBarrier,
                team -> team.startReceive(one(), Team.ANY_SOURCE));
        for (RankProgram program : programs) {
            job(2).run(program);
            assertThatThrownBy(() -> job(2).strict().run(program)).hasMessageContaining("Forgotten request");
        }
    }
}
