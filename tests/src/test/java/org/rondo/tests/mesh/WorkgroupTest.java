package org.rondo.tests.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.rondo.DataType;
import org.rondo.DeadlockException;
import org.rondo.Op;
import org.rondo.RankFailedException;
import org.rondo.RondoException;
import org.rondo.Span;
import org.rondo.TimeLimitException;
import org.rondo.mesh.Core;
import org.rondo.mesh.CoreProgram;
import org.rondo.mesh.Workgroup;

@Timeout(60)
class WorkgroupTest {
    private static final int CAPACITY = 32 * 1024;

    private final Workgroup group = Workgroup.open(2, 3, CAPACITY);

    @AfterEach
    void close() {
        group.close();
    }

    private void run(CoreProgram program) {
        group.load(program);
        group.start();
        group.await();
    }

    private int[] wordOfEach(long address) {
        int[] words = new int[6];
        group.readAll(Span.of(words), address);
        return words;
    }

    private static void store(Core core, int value) {
        core.local(0, DataType.INT, 1).setInt(0, value);
    }

    private static void pollFlag(Core core) {
        int[] flag = new int[1];
        while (flag[0] == 0) {
            core.read(Span.of(flag), core.row(), core.column(), 4);
            Thread.onSpinWait();
        }
    }

    @Test
    void anArrayOfRowsReachesTheCoresAtAnyAddress() {
        group.writeAll(Span.of(new int[][] {{1, 2, 3}, {4, 5, 6}}), 0x2001);
        group.write(Span.of(new int[] {9}), 1, 2, 0x2001);
        run(core -> {
            Span matrix = core.local(0x2001, DataType.INT, 6);
            matrix.setInt(5, 10 * core.row() + core.column());
            store(core, core.team().allReduce(matrix.getInt(0), Op.SUM));
        });
        int[][] read = new int[3][2];
        group.read(Span.of(read), 1, 2, 0x2001);
        assertThat(read).isDeepEqualTo(new int[][] {{9, 2}, {3, 4}, {5, 12}});
        assertThat(wordOfEach(0)).containsOnly(14);
    }

    @Test
    void rectanglesRunTheirOwnProgramsAgainAndAgain() {
        group.load(core -> store(core, core.local(0, DataType.INT, 1).getInt(0) + 1), 0, 1, 2, 2);
        group.start();
        group.await();
        assertThat(wordOfEach(0)).containsExactly(0, 1, 1, 0, 1, 1);
        group.load(core -> store(core, 7), 1, 0, 1, 2);
        group.start();
        group.await(Duration.ofDays(1_000_000));
        assertThat(wordOfEach(0)).containsExactly(0, 2, 2, 7, 7, 2);
    }

    @Test
    void coresReachTheirNeighborsAndNamedRegions() {
        Span results = group.allocate("results", DataType.INT, 6);
        run(core -> {
            int[] right = core.grid().coordinatesOf(core.grid().periodic(1).neighbor(1, 1));
            core.write(Span.of(new int[] {core.team().rank()}), right[0], right[1], CAPACITY - 4);
            core.team().barrier();
            core.read(core.region("results").slice(core.team().rank(), 1), 1 - core.row(), core.column(), CAPACITY - 4);
        });
        assertThat(group.region("results").toIntArray()).containsExactly(5, 3, 4, 2, 0, 1);
        assertThatIllegalArgumentException().isThrownBy(() -> group.allocate("results", DataType.INT, 1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> group.region("result"))
                .withMessageContaining("[results]");
        group.free("results");
        assertThatIllegalStateException().isThrownBy(() -> results.getInt(0));
    }

    @Test
    void anOverflowNamesCoreAddressSizeAndCapacity() {
        Span data = Span.of(new int[][] {{1, 2}, {3, 4}});
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> group.write(data, 1, 0, CAPACITY - 8))
                .withMessage("A write of 16 bytes at address 32760 (0x7ff8) does not fit core (1, 0),"
                        + " whose capacity is 32768 bytes");
        for (long address : new long[] {-1, CAPACITY - 15, Long.MAX_VALUE}) {
            assertThatIndexOutOfBoundsException().isThrownBy(() -> group.writeAll(data, address));
            assertThatIndexOutOfBoundsException().isThrownBy(() -> group.read(data, 0, 0, address));
        }
        assertThatThrownBy(() -> run(core -> core.write(data, 0, 1, CAPACITY - 8)))
                .hasCauseInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> run(core -> core.local(4, DataType.INT, CAPACITY / 4)))
                .hasCauseInstanceOf(IndexOutOfBoundsException.class);
        assertThat(wordOfEach(CAPACITY - 8)).containsOnly(0);
        assertThat(wordOfEach(0)).containsOnly(0);
    }

    @Test
    void badCoordinatesAndSizesAreRefused() {
        Span word = Span.of(new int[1]);
        assertThatIndexOutOfBoundsException().isThrownBy(() -> group.write(word, 0, 3, 0));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> group.read(word, -1, 0, 0));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> group.load(_ -> {}, 1, 1, 1, Integer.MAX_VALUE));
        assertThatIllegalArgumentException().isThrownBy(() -> group.load(_ -> {}, 0, 0, 0, 1));
        assertThatIllegalArgumentException().isThrownBy(() -> group.readAll(word, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> Workgroup.open(0, 1, 1));
        assertThatIllegalArgumentException().isThrownBy(() -> Workgroup.open(65536, 65536, 1));
        assertThatIllegalArgumentException().isThrownBy(() -> Workgroup.open(1, 1, -1));
        assertThatIllegalStateException().isThrownBy(() -> Workgroup.open(32, 32, 1L << 45));
    }

    @Test
    void callsInTheWrongStateAreRefused() {
        assertThatIllegalStateException().isThrownBy(group::start);
        assertThatIllegalStateException().isThrownBy(group::await);
        AtomicReference<Core> kept = new AtomicReference<>();
        group.load(kept::set);
        group.start();
        assertThatIllegalStateException().isThrownBy(group::start);
        assertThatIllegalStateException().isThrownBy(() -> group.load(_ -> {}));
        assertThatIllegalStateException().isThrownBy(() -> group.allocate("late", DataType.INT, 1));
        group.await();
        assertThatIllegalStateException().isThrownBy(() -> store(kept.get(), 1));
        group.close();
        assertThatIllegalStateException().isThrownBy(() -> wordOfEach(0));
        assertThatIllegalStateException().isThrownBy(group::start);
    }

    @Test
    void theHostCanFeedACoreThatPolls() {
        group.load(core -> core.team().barrier());
        group.load(
                core -> {
                    pollFlag(core);
                    core.team().barrier();
                },
                0,
                0,
                1,
                1);
        group.start();
        assertThat(group.isBusy()).isTrue();
        group.writeAll(Span.of(new int[] {1}), 4);
        group.await();
        assertThat(group.isBusy()).isFalse();
    }

    @Test
    void aFailureNamesItsCoreAndStopsTheOthers() {
        IOException cause = new IOException("broken");
        assertThatThrownBy(() -> run(core -> {
                    if (core.team().rank() == 5) throw cause;
                    pollFlag(core);
                }))
                .isInstanceOf(RankFailedException.class)
                .hasMessageContaining("core (1, 2)")
                .cause()
                .isSameAs(cause);
        assertThatThrownBy(() -> run(core -> core.team().receive(0))).isInstanceOf(DeadlockException.class);
        run(core -> store(core, 1));
        assertThat(wordOfEach(0)).containsOnly(1);
    }

    @Test
    void aTimeoutSaysWhereCoresAreAndGuardsTheNextRun() throws InterruptedException {
        CountDownLatch stuck = new CountDownLatch(1);
        Semaphore release = new Semaphore(0);
        group.load(core -> {
            if (core.team().rank() != 4) return;
            stuck.countDown();
            release.acquireUninterruptibly();
        });
        group.start();
        stuck.await();
        assertThatThrownBy(() -> group.await(Duration.ofMillis(20)))
                .isInstanceOf(TimeLimitException.class)
                .hasMessageContaining("rank 4  running  WorkgroupTest.java:");
        assertThatIllegalStateException().isThrownBy(group::start).withMessageContaining("core (1, 1)");
        release.release();
    }

    @Test
    void anInterruptOrACloseStopsTheCores() {
        group.load(_ -> new CountDownLatch(1).await());
        group.start();
        Thread.currentThread().interrupt();
        assertThatThrownBy(group::await).isExactlyInstanceOf(RondoException.class);
        assertThat(Thread.interrupted()).isTrue();
        group.start();
        group.close();
    }

    @Test
    void closeReportsAFailureThatNobodyAwaited() {
        group.load(core -> core.team().abort(3));
        group.start();
        while (group.isBusy()) Thread.onSpinWait();
        assertThatThrownBy(group::close).isInstanceOf(RankFailedException.class);
    }
}
