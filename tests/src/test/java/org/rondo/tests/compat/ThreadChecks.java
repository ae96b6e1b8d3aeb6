package org.rondo.tests.compat;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.rondo.tests.compat.Fixture.SIZE;
import static org.rondo.tests.compat.Fixture.WORLD;
import static org.rondo.tests.compat.Fixture.check;
import static org.rondo.tests.compat.Fixture.equal;
import static org.rondo.tests.compat.Fixture.throwsA;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import mpi.Comm;
import mpi.Datatype;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Prequest;
import mpi.Request;

/** Several threads of one rank. */
final class ThreadChecks {
    private static final int THREADS = 4;
    private static final int TIMES = 5000;

    private ThreadChecks() {}

    private static CompletableFuture<Void> inAnotherThread(Runnable body) {
        return CompletableFuture.runAsync(body, Thread.ofPlatform().daemon()::start)
                .orTimeout(60, SECONDS);
    }

    /** Gives each call a number of its own. */
    private static void inManyThreads(IntConsumer body) {
        Phaser start = new Phaser(THREADS);
        IntStream.range(0, THREADS)
                .mapToObj(thread -> inAnotherThread(() -> {
                    start.arriveAndAwaitAdvance();
                    for (int i = 0; i < TIMES; i++) body.accept(thread * TIMES + i);
                }))
                .toList()
                .forEach(CompletableFuture::join);
    }

    public static void aSecondThreadIsRefusedWithNoEffect() {
        if (SIZE == 1) return;
        Intracomm self = MPI.COMM_SELF.dup();
        int[] into = new int[1];
        Request receive = self.Irecv(into, 0, 1, MPI.INT, 0, 0);
        Prequest send = self.Send_init(new int[] {7}, 0, 1, MPI.INT, 0, 0);
        List<Runnable> refused = List.of(
                receive::Wait,
                receive::Test,
                receive::Cancel,
                receive::Free,
                () -> Request.Waitall(new Request[] {receive}),
                () -> Request.Waitany(new Request[] {receive}),
                send::Start,
                self::dup,
                self::Free,
                MPI::Finalize);

        Fixture.insideAnOperator(() -> inAnotherThread(() -> {
                    for (Runnable call : refused) throwsA(IllegalStateException.class, call);
                    equal(self.Pack(new int[1], 0, 1, MPI.INT, new byte[4], 0), 4);
                    equal(self.Rank(), 0);
                })
                .join());

        check(!receive.isNull() && !self.isNull() && !MPI.isFinalized());
        send.Start();
        equal(receive.Wait().count, 1);
        send.Wait();
        equal(into, 7);
    }

    public static void keysAndAttributes() {
        Datatype type = MPI.INT.dup();
        Set<Integer> keys = ConcurrentHashMap.newKeySet();
        inManyThreads(_ -> {
            int key = Comm.createKeyval();
            check(keys.add(key));
            type.setAttr(key, key);
        });
        for (int key : keys) equal(type.getAttr(key), key);
    }

    public static void hints() {
        Info info = new Info();
        inManyThreads(i -> info.set(Integer.toString(i), ""));
        equal(info.size(), THREADS * TIMES);
    }

    public static void errorClasses() {
        int before = (Integer) WORLD.getAttr(MPI.LASTUSEDCODE);
        Set<Integer> classes = ConcurrentHashMap.newKeySet();
        inManyThreads(_ -> check(classes.add(MPI.addErrorClass())));
        equal(WORLD.getAttr(MPI.LASTUSEDCODE), before + THREADS * TIMES);
    }
}
