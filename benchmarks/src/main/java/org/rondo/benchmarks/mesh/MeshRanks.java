package org.rondo.benchmarks.mesh;

import static jdk.incubator.vector.DoubleVector.SPECIES_PREFERRED;
import static jdk.incubator.vector.DoubleVector.fromArray;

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
    private static final int WARM_UP = 30;
    private static final int BATCHES = 21;
    private static final int SIZE = 2048;

    private MeshRanks() {}

    public static void main(String[] args) {
        Rondo.run(team -> {
            for (int count : new int[] {1, 512, 131_072}) copies(team, count);
            atomics(team, 1, "fetch-and-add");
            atomics(team, 2, "fetch-and-add, contended");
            heat(team);
        });
    }

    private static double time(Team team, int operations, IntConsumer batch) {
        double[] times = new double[WARM_UP + BATCHES];
        for (int i = 0; i < times.length; i++) {
            team.barrier();
            long start = System.nanoTime();
            batch.accept(operations);
            times[i] = team.allReduce((double) (System.nanoTime() - start) / operations, Op.MAX);
        }
        Arrays.sort(times, WARM_UP, times.length);
        return times[WARM_UP + BATCHES / 2];
    }

    private static void report(Team team, String name, double nanos, long share) {
        long checksum = team.allReduce(share, Op.SUM);
        if (team.rank() == 0) System.out.println(name + "\t" + nanos + "\t" + checksum);
    }

    private static void copies(Team team, int count) {
        int operations = 5_000_000 / (count + 50);
        long[] values = LongStream.range(0, count).toArray();
        Span span = Span.of(values);
        try (Window window = team.window(DataType.LONG, count)) {
            double put = time(team, operations, n -> {
                for (int i = 0; team.rank() == 0 && i < n; i++) {
                    values[0] = i;
                    window.put(span, 1, 0);
                }
            });
            window.fence();
            report(
                    team,
                    "put " + 8 * count + " B",
                    put,
                    Arrays.stream(window.local().toLongArray()).sum());
            Arrays.fill(values, 0);
            double get = time(team, operations, n -> {
                for (int i = 0; team.rank() == 0 && i < n; i++) window.get(span, 1, 0);
            });
            report(team, "get " + 8 * count + " B", get, Arrays.stream(values).sum());
        }
    }

    private static void atomics(Team team, int adders, String name) {
        long[] sum = new long[1];
        try (Window window = team.window(DataType.LONG, 1)) {
            double nanos = time(team, 50_000, n -> {
                for (int i = 0; team.rank() < adders && i < n; i++) sum[0] += window.fetchAndAdd(1, 1, 0);
            });
            report(team, name, nanos, sum[0]);
        }
    }

    /** The plate starts warm, or the front of the heat would be made of slow subnormal numbers. */
    private static void heat(Team team) {
        var grid = team.grid(0, 0);
        HaloArray[] plates = {HaloArray.of2D(grid, SIZE, SIZE, 1), HaloArray.of2D(grid, SIZE, SIZE, 1)};
        for (HaloArray plate : plates) {
            for (int i = plate.start(0); i < plate.end(0); i++) Arrays.fill(plate.row(i), 1, SIZE + 1, 0.5);
            if (plate.start(0) == 0) Arrays.fill(plate.row(-1), 1);
        }
        double nanos = time(team, 4, n -> {
            for (int step = 0; step < n; step++) diffuse(plates[step % 2], plates[1 - step % 2]);
        });
        long bits = Arrays.stream(plates[0].owned().toDoubleArray())
                .mapToLong(Double::doubleToRawLongBits)
                .sum();
        report(team, "Heat step, 2048 x 2048", nanos, bits);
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
