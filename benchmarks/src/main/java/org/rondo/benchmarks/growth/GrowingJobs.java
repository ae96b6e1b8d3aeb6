package org.rondo.benchmarks.growth;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.rondo.Op;
import org.rondo.Request;
import org.rondo.Rondo;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.benchmarks.Figure;
import org.rondo.benchmarks.WarmUp;
import org.rondo.linalg.DistributedSparseMatrix;
import org.rondo.linalg.io.MatrixFiles;

/** The jobs of {@link GrowthComparison}. Each line has a series, a step, a unit and a value. */
public final class GrowingJobs {
    private static final int BATCHES = 5;
    private static final double BATCH_SECONDS = 0.05;
    private static final int WARM_UP_PASSES = 3;
    private static final int WARM_UP_CALLS = 20_000;

    private final Team team;
    private final int rank;

    private GrowingJobs(Team team) {
        this.team = team;
        this.rank = team.rank();
    }

    public static void main(String[] args) {
        Rondo.run(team -> {
            GrowingJobs jobs = new GrowingJobs(team);
            switch (args[0]) {
                case "messages" -> jobs.messages();
                case "queues" -> jobs.queues();
                case "ranks" -> jobs.ranks();
                default -> jobs.file(Path.of(args[1]), Integer.parseInt(args[2]));
            }
        });
    }

    private void messages() throws IOException {
        for (int pass = 0; pass < WARM_UP_PASSES; pass++) {
            for (int bytes = 8; bytes < 1 << 22; bytes <<= 9) pingPong(new long[bytes / 8]);
        }
        for (int bytes : new int[] {8, 1 << 10, 1 << 20, 1 << 25, 1 << 30}) {
            long[] values = new long[bytes / 8];
            report("ping-pong", Figure.size(bytes), "us", pingPong(values));
            if (bytes >= 1 << 25) reportMemory("memory of a rank in ping-pong", Figure.size(bytes));
        }
    }

    private double pingPong(long[] values) {
        Span data = Span.of(values);
        if (rank == 0) Arrays.setAll(values, i -> i + 1L);
        double roundTrip = micros(() -> {
            if (rank == 0) team.send(data, 1);
            team.receive(data, 1 - rank);
            if (rank == 1) team.send(data, 0);
        });
        for (int i = 0; i < values.length; i++) check(values[i] == i + 1L);
        return roundTrip / 2;
    }

    /** Each is matched in the worst order: the youngest first. */
    private void queues() throws IOException {
        for (int pass = 0; pass < 2 * WARM_UP_PASSES; pass++) {
            micros(() -> unmatched(1000));
            micros(() -> openRequests(1000));
        }
        for (int count : new int[] {1000, 10_000, 100_000}) {
            report("unmatched messages", Integer.toString(count), "us", micros(() -> unmatched(count)));
            report("open requests", Integer.toString(count), "us", micros(() -> openRequests(count)));
            reportMemory("memory of a rank with such queues", Integer.toString(count));
        }
    }

    private void unmatched(int count) {
        int[] value = new int[1];
        Span data = Span.of(value);
        for (value[0] = 0; rank == 0 && value[0] < count; value[0]++) team.send(data, 1, value[0]);
        for (int tag = count - 1; rank == 1 && tag >= 0; tag--) {
            team.receive(data, 0, tag);
            check(value[0] == tag);
        }
        team.barrier();
    }

    private void openRequests(int count) {
        int[] values = new int[count];
        Span all = Span.of(values);
        Request[] requests = new Request[count];
        if (rank == 0) Arrays.setAll(values, tag -> tag);
        else Arrays.setAll(requests, tag -> team.startReceive(all.slice(tag, 1), 0, tag));
        team.barrier();
        for (int tag = count - 1; rank == 0 && tag >= 0; tag--) team.send(all.slice(tag, 1), 1, tag);
        Request.awaitAll(requests);
        for (int tag = 0; tag < count; tag++) check(values[tag] == tag);
    }

    private void ranks() throws IOException {
        Runnable allReduce = () -> check(team.allReduce(1, Op.SUM) == team.size());
        // By count, since each JVM compiles only after so many calls.
        for (int call = 0; call < WARM_UP_CALLS; call++) allReduce.run();
        reportMemory("memory of a rank", team.size() + " ranks");
        WarmUp.untilCompiled(team, () -> micros(allReduce));
        report("all-reduce of one number", team.size() + " ranks", "us", micros(allReduce));
    }

    private void file(Path file, int entries) throws IOException {
        long start = System.nanoTime();
        DistributedSparseMatrix matrix = MatrixFiles.readSparse(team, file);
        double millis = (double) (System.nanoTime() - start) / 1e6;
        check(matrix.rows() == entries / 10);
        String step = entries / 1_000_000 + "M entries";
        report("reading a .mtx file", step, "ms", millis);
        reportMemory("memory of a rank in reading it", step);
    }

    private double micros(Runnable step) {
        int rounds = 1;
        while (batch(step, rounds) < BATCH_SECONDS) rounds *= 2;
        double[] times = new double[BATCHES];
        for (int b = 0; b < BATCHES; b++) times[b] = batch(step, rounds);
        Arrays.sort(times);
        return times[BATCHES / 2] / rounds * 1e6;
    }

    private double batch(Runnable step, int rounds) {
        team.barrier();
        long start = System.nanoTime();
        for (int round = 0; round < rounds; round++) step.run();
        return team.allReduce((double) (System.nanoTime() - start) / 1e9, Op.MAX);
    }

    /** The highest that any rank's resident memory has been, with the JVM's own. */
    private void reportMemory(String series, String step) throws IOException {
        String peak = Files.readString(Path.of("/proc/self/status")).replaceAll("(?s).*VmHWM:\\s*(\\d+).*", "$1");
        report(series, step, "MiB", Double.parseDouble(peak) / 1024);
    }

    private void report(String series, String step, String unit, double value) {
        double worst = team.allReduce(value, Op.MAX);
        if (rank == 0) System.out.println(String.join("\t", series, step, unit, Double.toString(worst)));
    }

    private static void check(boolean right) {
        if (!right) throw new IllegalStateException("A result is wrong");
    }
}
