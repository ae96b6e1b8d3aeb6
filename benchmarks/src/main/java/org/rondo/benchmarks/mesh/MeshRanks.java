package org.rondo.benchmarks.mesh;

import static jdk.incubator.vector.DoubleVector.SPECIES_PREFERRED;
import static jdk.incubator.vector.DoubleVector.fromArray;

import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;
import org.rondo.DataType;
import org.rondo.Op;
import org.rondo.Rondo;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.Window;
import org.rondo.mesh.HaloArray;

/**
 * Rondo's side of {@link MeshComparison}, for two ranks; {@code mesh_bench.c} is the same in C. Each line has a case, the
 * nanoseconds of one operation in the median batch, and a checksum of what the case computed.
 */
public final class MeshRanks {
    /** Printed before each wait for a turn. */
    static final String READY = "ready";

    private static final int WARM_UP = 30;
    private static final int BATCHES = 21;
    private static final int SIZE = 2048;

    private final Team team;
    private final InputStream orders;

    private MeshRanks(Team team, InputStream orders) {
        this.team = team;
        this.orders = orders;
    }

    public static void main(String[] args) {
        Rondo.run(team -> {
            try (var orders = new FileInputStream(args[0].split("=", 2)[1] + team.rank())) {
                MeshRanks rank = new MeshRanks(team, orders);
                for (int count : new int[] {1, 512, 131_072}) rank.copies(count);
                rank.atomics(1, "fetch-and-add");
                rank.atomics(2, "fetch-and-add, contended");
                rank.heat();
            }
        });
    }

    /** Each turn begins with a batch that is not timed, since the other contenders have had the caches. */
    private double time(int operations, IntConsumer batch) throws IOException {
        double[] times = new double[WARM_UP + BATCHES];
        for (int i = 0; i < times.length; i++) {
            if (team.rank() == 0) System.out.println(READY);
            if (orders.read() < 0) throw new EOFException("The comparison has ended");
            batch.accept(operations);
            team.barrier();
            long start = System.nanoTime();
            batch.accept(operations);
            times[i] = team.allReduce((double) (System.nanoTime() - start) / operations, Op.MAX);
        }
        Arrays.sort(times, WARM_UP, times.length);
        return times[WARM_UP + BATCHES / 2];
    }

    private void report(String name, double nanos, long share) {
        long checksum = team.allReduce(share, Op.SUM);
        if (team.rank() == 0) System.out.println(name + "\t" + nanos + "\t" + checksum);
    }

    private void copies(int count) throws IOException {
        int operations = 5_000_000 / (count + 50);
        long[] values = LongStream.range(0, count).toArray();
        Span span = Span.of(values);
        try (Window window = team.window(DataType.LONG, count)) {
            double put = time(operations, n -> {
                for (int i = 0; team.rank() == 0 && i < n; i++) {
                    values[0] = i;
                    window.put(span, 1, 0);
                }
            });
            window.fence();
            report(
                    "put " + 8 * count + " B",
                    put,
                    Arrays.stream(window.local().toLongArray()).sum());
            Arrays.fill(values, 0);
            double get = time(operations, n -> {
                for (int i = 0; team.rank() == 0 && i < n; i++) window.get(span, 1, 0);
            });
            report("get " + 8 * count + " B", get, Arrays.stream(values).sum());
        }
    }

    private void atomics(int adders, String name) throws IOException {
        long[] sum = new long[1];
        try (Window window = team.window(DataType.LONG, 1)) {
            double nanos = time(50_000, n -> {
                for (int i = 0; team.rank() < adders && i < n; i++) sum[0] += window.fetchAndAdd(1, 1, 0);
            });
            report(name, nanos, sum[0]);
        }
    }

    /** The plate starts warm, or the front of the heat would be made of slow subnormal numbers. */
    private void heat() throws IOException {
        var grid = team.grid(0, 0);
        HaloArray[] plates = {HaloArray.of2D(grid, SIZE, SIZE, 1), HaloArray.of2D(grid, SIZE, SIZE, 1)};
        for (HaloArray plate : plates) {
            for (int i = plate.start(0); i < plate.end(0); i++) Arrays.fill(plate.row(i), 1, SIZE + 1, 0.5);
            if (plate.start(0) == 0) Arrays.fill(plate.row(-1), 1);
        }
        double nanos = time(4, n -> {
            for (int step = 0; step < n; step++) diffuse(plates[step % 2], plates[1 - step % 2]);
        });
        long bits = Arrays.stream(plates[0].owned().toDoubleArray())
                .mapToLong(Double::doubleToRawLongBits)
                .sum();
        report("Heat step, 2048 x 2048", nanos, bits);
    }

    /** The step of {@code examples/Heat.java}. */
    private static void diffuse(HaloArray now, HaloArray next) {
        now.exchange();
        for (int i = now.start(0); i < now.end(0); i++)
            average(now.row(i - 1), now.row(i), now.row(i + 1), next.row(i));
    }

    private static void average(double[] up, double[] row, double[] down, double[] out) {
        var lanes = SPECIES_PREFERRED;
        int j = 1;
        for (; j < row.length - lanes.length(); j += lanes.length()) {
            var sum = fromArray(lanes, up, j).add(fromArray(lanes, down, j)).add(fromArray(lanes, row, j - 1));
            sum.add(fromArray(lanes, row, j + 1)).mul(0.25).intoArray(out, j);
        }
        for (; j < row.length - 1; j++) out[j] = 0.25 * (up[j] + down[j] + row[j - 1] + row[j + 1]);
    }
}
