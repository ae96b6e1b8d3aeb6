package org.rondo.tests.failure;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.rondo.DataType;
import org.rondo.Op;
import org.rondo.RankFailedException;
import org.rondo.Rondo;
import org.rondo.Span;
import org.rondo.Team;

/** Programs about what a job uses and leaves behind. Each needs a JVM of its own, and prints what it finds. */
public final class Resources {
    private static final int FLOOD = 5_000_000;

    private Resources() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        switch (args[0]) {
            case "unreceived" ->
                Rondo.run(team -> {
                    if (team.rank() == 0) team.send(Span.of(new int[3]), 1, 17);
                });
            case "flood" -> Rondo.run(Resources::flood);
            case "floodAll" -> Rondo.run(Resources::floodAll);
            case "helper" -> failWithAHelperInside();
            case "hoard" -> Rondo.run(Resources::hoard);
            case "exchange" -> Rondo.run(Resources::exchange);
            case "wait" -> Rondo.run(Resources::waitLong);
            case "impossible" -> Rondo.run(team -> team.allocate(DataType.BYTE, 1L << 50));
            case "cycle" ->
                Rondo.run(team -> {
                    if (team.rank() < 60) team.receive((team.rank() + 1) % 60);
                    else team.barrier();
                });
            case "huge" -> Rondo.run(Resources::huge);
            case "stopped" -> Rondo.run(Resources::stopped);
            case "allocation" -> Rondo.run(Resources::allocation);
            case "unclosed" ->
                Rondo.run(team -> {
                    List<Team> kept = new ArrayList<>();
                    for (int i = 0; i < 40_000; i++) kept.add(team.duplicate());
                    System.out.println(kept.size());
                });
            case "dropped" -> Rondo.run(Resources::dropTeams);
            case "jobs" -> manyJobs();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }

    /** Rank 1 first sleeps, and then waits inside Rondo for a slow rank, while it cannot match what rank 0 sends. */
    private static void flood(Team team) throws InterruptedException {
        long[] value = new long[1];
        Span span = Span.of(value);
        if (team.rank() == 0) {
            for (; value[0] < FLOOD; value[0]++) team.send(span, 1);
        } else if (team.rank() == 2) {
            Thread.sleep(1200);
            team.send(span, 1);
        } else {
            Thread.sleep(300);
            team.receive(span, 2);
            long inOrder = 0;
            for (int i = 0; i < FLOOD; i++) {
                team.receive(span, 0);
                if (value[0] == i) inOrder++;
            }
            System.out.println(inOrder);
        }
    }

    /** Rank 0 floods all ranks but the last, for which they wait first. */
    private static void floodAll(Team team) throws InterruptedException {
        int last = team.size() - 1;
        int messages = 2000;
        Span span = Span.of(new byte[2000]);
        if (team.rank() == 0) {
            for (int i = 0; i < messages * (last - 1); i++) team.send(span, 1 + i % (last - 1));
        } else if (team.rank() == last) {
            Thread.sleep(2000);
            for (int rank = 1; rank < last; rank++) team.send(span, rank);
        } else {
            team.receive(span, last);
            for (int i = 0; i < messages; i++) team.receive(span, 0);
        }
    }

    /** A rank fails while a thread of its own is busy in an operator, which goes on to use the job's memory. */
    private static void failWithAHelperInside() throws InterruptedException {
        CompletableFuture<Thread> inside = new CompletableFuture<>();
        CompletableFuture<Void> jobIsOver = new CompletableFuture<>();
        try {
            // With this many ranks the job's memory is a mapping of its own, so a late access would be a crash.
            Rondo.threads(64).run(team -> {
                Op slow = Op.of("slow", 1, (_, _) -> {
                    if (team.rank() == 0 && inside.complete(Thread.currentThread())) jobIsOver.join();
                });
                Span data = Span.of(new long[4096]);
                if (team.rank() > 0) {
                    team.allReduce(data, data, slow);
                    return;
                }
                Thread helper = new Thread(() -> team.allReduce(data, data, slow));
                helper.setUncaughtExceptionHandler((_, thrown) -> {
                    if (!(thrown instanceof RankFailedException)) System.out.println(thrown);
                });
                helper.start();
                inside.join();
                throw new IllegalStateException("first");
            });
        } catch (RankFailedException expected) {
            jobIsOver.complete(null);
            inside.join().join();
            System.out.println(expected.getCause());
        }
    }

    /** Prints by how many kibibytes resident memory grows over 40,000 teams that nobody closes. They take 330 MiB. */
    private static void dropTeams(Team team) throws IOException {
        long before = usage()[3];
        for (int i = 0; i < 40_000; i++) {
            team.duplicate().barrier();
            if (i % 1000 == 0) System.gc();
        }
        if (team.rank() == 0) System.out.println(usage()[3] - before);
    }

    /** Allocates and frees 100 MiB in small spans, and then tries to keep as much. */
    private static void hoard(Team team) {
        for (int i = 0; i < 100; i++) team.free(team.allocate(DataType.BYTE, 1 << 20));
        System.out.println("reused");
        try {
            for (int i = 0; i < 100; i++) team.allocate(DataType.BYTE, 1 << 20);
        } catch (IllegalStateException refused) {
            System.out.println(refused.getMessage());
        }
    }

    /** All ranks exchange a gibibyte between heap arrays, and another between allocated spans. */
    private static void exchange(Team team) {
        int count = (1 << 30) / Long.BYTES / team.size();
        int block = count / team.size();
        for (boolean onHeap : new boolean[] {true, false}) {
            Span in = onHeap ? Span.of(new long[count]) : team.allocate(DataType.LONG, count);
            Span out = onHeap ? Span.of(new long[count]) : team.allocate(DataType.LONG, count);
            for (int i = 0; i < count; i++) in.setLong(i, (long) team.rank() * count + i);
            team.allToAll(in, out);
            for (int i = 0; i < count; i++) {
                long expected = (long) (i / block) * count + (long) team.rank() * block + i % block;
                if (out.getLong(i) != expected) throw new AssertionError("Element " + i);
            }
            long bytes = team.allReduce(out.byteSize(), Op.SUM);
            if (team.rank() == 0) System.out.println(bytes);
        }
    }

    /** Prints the milliseconds of processor time that the waiting rank's JVM uses in three seconds. */
    private static void waitLong(Team team) throws InterruptedException {
        var system = (com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        team.barrier();
        long before = system.getProcessCpuTime();
        if (team.rank() == 1) Thread.sleep(3000);
        team.barrier();
        if (team.rank() == 0) System.out.println((system.getProcessCpuTime() - before) / 1_000_000);
    }

    private static void huge(Team team) {
        long[] values = new long[3 << 27];
        if (team.rank() == 0) {
            for (int i = 0; i < values.length; i++) values[i] = i;
            team.send(Span.of(values), 1);
        } else {
            long count = team.receive(Span.of(values), 0).count();
            for (int i = 0; i < values.length; i++) {
                if (values[i] != i) throw new AssertionError("Element " + i);
            }
            System.out.println(count * Long.BYTES);
        }
    }

    /** Rank 0 stops rank 1 while that waits, and then waits itself, with a message in flight to the stopped rank. */
    private static void stopped(Team team) throws IOException, InterruptedException {
        long peer = team.allReduce(team.rank() == 1 ? ProcessHandle.current().pid() : 0, Op.MAX);
        Span token = Span.of(new int[1]);
        if (team.rank() == 0) {
            Thread.sleep(300);
            requireSuccess(new ProcessBuilder("sh", "-c", "kill -STOP " + peer).start());
            Process waker = new ProcessBuilder("sh", "-c", "sleep 1; kill -CONT " + peer).start();
            team.sendReceive(token, 1, token, 1);
            requireSuccess(waker);
            System.out.println("went on");
        } else {
            team.receive(token, 0);
            team.send(token, 0);
        }
    }

    private static void requireSuccess(Process kill) throws InterruptedException {
        if (kill.waitFor() != 0) throw new AssertionError("kill ended with status " + kill.exitValue());
    }

    /** Prints the fewest bytes that a batch of all the blocking calls allocated. */
    private static void allocation(Team team) {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        Span[] spans = Stream.of(2, 256, 8192)
                .flatMap(count -> Stream.of(Span.of(new double[count]), team.allocate(DataType.DOUBLE, count)))
                .flatMap(whole -> Stream.of(whole, Span.of(new double[(int) whole.count() / 2])))
                .toArray(Span[]::new);
        long fewest = Long.MAX_VALUE;
        for (int batch = 0; batch < 2000 && team.allReduce(fewest, Op.MAX) > 0; batch++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 10 * spans.length; i += 2) {
                callEverything(team, spans[i % spans.length], spans[i % spans.length + 1]);
            }
            fewest = Math.min(fewest, threads.getCurrentThreadAllocatedBytes() - before);
        }
        System.out.println(fewest);
    }

    private static void callEverything(Team team, Span whole, Span half) {
        int peer = 1 - team.rank();
        if (peer == 1) team.send(whole, peer);
        team.receive(whole, Team.ANY_SOURCE);
        if (peer == 0) team.sendSynchronous(whole, peer);
        team.sendReceive(half, peer, whole, peer);
        team.barrier();
        team.allReduce(1.0, Op.SUM);
        team.shift(whole, whole, 1);
        team.broadcast(whole, 1);
        team.reduce(whole, whole, Op.MAX, 0);
        team.allReduce(whole, whole, Op.SUM);
        team.scan(whole, whole, Op.SUM);
        team.gather(half, whole, 0);
        team.scatter(whole, half, 1);
        team.allGather(half, whole);
        team.reduceScatter(whole, half, Op.SUM);
        team.allToAll(whole, whole);
    }

    /** Prints how threads, descriptors, mappings and resident kibibytes grow over a thousand jobs. */
    private static void manyJobs() throws IOException {
        runJobs(100);
        long[] before = usage();
        runJobs(1000);
        long[] after = usage();
        for (int i = 0; i < before.length; i++) System.out.println(after[i] - before[i]);
    }

    private static void runJobs(int jobs) {
        for (int job = 0; job < jobs; job++) {
            boolean fails = job % 4 == 0;
            try {
                Rondo.threads(3).run(team -> {
                    Span data = team.duplicate().allocate(DataType.LONG, 20_000);
                    team.sendReceive(data.slice(0, 500), (team.rank() + 1) % 3, data, (team.rank() + 2) % 3);
                    if (fails && team.rank() == 1) throw new IllegalStateException("planned");
                    team.allReduce(data, data, Op.SUM);
                });
                if (fails) throw new AssertionError("Job " + job + " did not fail");
            } catch (RankFailedException failure) {
                if (!String.valueOf(failure.getCause()).endsWith("planned")) throw failure;
            }
        }
    }

    private static long[] usage() throws IOException {
        Path self = Path.of("/proc/self");
        String resident = Files.readString(self.resolve("status")).replaceAll("(?s).*VmRSS:\\s*(\\d+).*", "$1");
        return new long[] {
            Thread.getAllStackTraces().size(),
            self.resolve("fd").toFile().list().length,
            Files.readAllLines(self.resolve("maps")).size(),
            Long.parseLong(resident)
        };
    }
}
