package org.rondo.cli.bench;

import java.util.Arrays;
import java.util.Locale;
import org.rondo.DataType;
import org.rondo.Op;
import org.rondo.Rondo;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.linalg.DoubleMatrix;

/** Measures latency, bandwidth and matrix rate, and checks what it has computed. Its argument is seconds per case. */
public final class Bench {
    private static final int BATCHES = 7;
    private static final int MATRIX_SIZE = 960;

    private final Team team;
    private final double secondsPerCase;

    private Bench(Team team, double secondsPerCase) {
        this.team = team;
        this.secondsPerCase = secondsPerCase;
    }

    public static void main(String[] args) {
        Rondo.run(team -> new Bench(team, Double.parseDouble(args[0])).measureAll());
    }

    private void measureAll() {
        if (team.size() > 1) {
            heading("Messages between ranks 0 and " + (team.size() - 1) + ", one way");
            row("latency, 8 B", 1e6 * pingPong(Span.of(new long[1])), "µs");
            for (int kibibytes : new int[] {64, 1024, 16384}) bandwidth(kibibytes);
            heading("Collectives of " + team.size() + " ranks");
            row("barrier", 1e6 * seconds(team::barrier), "µs");
            row("all-reduce, 8 B", 1e6 * allReduce(1), "µs");
            row("all-reduce, 1024 KiB", 1e6 * allReduce(1 << 17), "µs");
        } else {
            heading("Messages need two ranks or more.");
        }
        heading("Product of " + MATRIX_SIZE + " x " + MATRIX_SIZE + " doubles, on every rank at once");
        double rate = 2e-9 * Math.pow(MATRIX_SIZE, 3) / product();
        row("per rank", rate, "GFLOP/s");
        row("in all", rate * team.size(), "GFLOP/s");
    }

    private void bandwidth(int kibibytes) {
        int count = isInPair() ? kibibytes * 1024 / Long.BYTES : 1;
        double gigabytes = kibibytes * 1024e-9;
        row("bandwidth, " + kibibytes + " KiB, arrays", gigabytes / pingPong(Span.of(new long[count])), "GB/s");
        Span allocated = team.allocate(DataType.LONG, count);
        row("bandwidth, " + kibibytes + " KiB, allocated", gigabytes / pingPong(allocated), "GB/s");
        team.free(allocated);
    }

    /** The first and the last rank, which on a cluster are the likeliest to be on different machines. */
    private boolean isInPair() {
        return team.rank() == 0 || team.rank() == team.size() - 1;
    }

    private double pingPong(Span data) {
        int peer = team.size() - 1 - team.rank();
        long last = data.count() - 1;
        data.setLong(last, team.rank() + 1L);
        double roundTrip = seconds(() -> {
            if (team.rank() == 0) team.send(data, peer);
            if (isInPair()) team.receive(data, peer);
            if (peer == 0) team.send(data, peer);
        });
        check(!isInPair() || data.getLong(last) == 1, "message");
        return roundTrip / 2;
    }

    private double allReduce(int count) {
        double[] ones = new double[count];
        double[] sums = new double[count];
        Arrays.fill(ones, 1);
        Span in = Span.of(ones);
        Span out = Span.of(sums);
        double seconds = seconds(() -> team.allReduce(in, out, Op.SUM));
        check(Arrays.stream(sums).allMatch(sum -> sum == team.size()), "all-reduce");
        return seconds;
    }

    private double product() {
        double[] halves = new double[MATRIX_SIZE * MATRIX_SIZE];
        double[] values = new double[halves.length];
        Arrays.fill(halves, 0.5);
        DoubleMatrix factor = DoubleMatrix.wrap(halves, MATRIX_SIZE, MATRIX_SIZE);
        DoubleMatrix result = DoubleMatrix.wrap(values, MATRIX_SIZE, MATRIX_SIZE);
        // The vector kernels are very slow until they are compiled, which small products bring about sooner.
        DoubleMatrix corner = factor.block(0, 0, 96, 96);
        seconds(() -> result.block(0, 0, 96, 96).setProduct(corner, corner));
        double seconds = seconds(() -> result.setProduct(factor, factor));
        check(Arrays.stream(values).allMatch(value -> value == MATRIX_SIZE / 4.0), "matrix product");
        return seconds;
    }

    /** The median time of one step. The first half of the case's time warms up, and finds the size of a batch. */
    private double seconds(Runnable step) {
        long steps = 1;
        for (double spent = 0; spent < secondsPerCase / 2; ) {
            double batch = batchSeconds(step, steps);
            spent += batch;
            if (batch < secondsPerCase / (3 * BATCHES)) steps *= 2;
        }
        double[] batches = new double[BATCHES];
        for (int i = 0; i < BATCHES; i++) batches[i] = batchSeconds(step, steps);
        Arrays.sort(batches);
        return batches[BATCHES / 2] / (double) steps;
    }

    /** The slowest rank's time, so that all ranks come to the same decisions. */
    private double batchSeconds(Runnable step, long steps) {
        team.barrier();
        long start = System.nanoTime();
        for (long i = 0; i < steps; i++) step.run();
        return team.allReduce((double) (System.nanoTime() - start) * 1e-9, Op.MAX);
    }

    private static void check(boolean correct, String what) {
        if (!correct) throw new IllegalStateException("The " + what + " gave a wrong result");
    }

    private void heading(String text) {
        if (team.rank() == 0) System.out.println(text);
    }

    private void row(String name, double figure, String unit) {
        heading(String.format(Locale.ROOT, "  %-32s %10.3f %s", name, figure, unit));
    }
}
