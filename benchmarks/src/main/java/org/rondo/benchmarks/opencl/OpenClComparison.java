package org.rondo.benchmarks.opencl;

import java.util.Arrays;
import java.util.Random;
import org.jocl.cl_mem;
import org.rondo.DataType;
import org.rondo.Span;
import org.rondo.benchmarks.Figure;
import org.rondo.opencl.DeviceBuffer;
import org.rondo.opencl.Kernel;
import org.rondo.opencl.OpenCl;
import org.rondo.opencl.Range;

/** Launch latency, and transfers from and to heap arrays, beside JOCL on the best device. */
public final class OpenClComparison {
    private static final String SOURCE = "kernel void add(int n, global int *data) { data[get_global_id(0)] += n; }";
    private static final int ITEMS = 64;
    private static final int BATCH = 100;
    private static final int WARM_UP_ROUNDS = 10;
    private static final int ROUNDS = 21;

    private OpenClComparison() {}

    public static void main(String[] args) {
        try (OpenCl cl = OpenCl.open();
                Jocl jocl = new Jocl(cl.device().name(), SOURCE, "add")) {
            launches(cl, jocl);
            transfers(cl, jocl, "4KiB", 1 << 10, 500);
            transfers(cl, jocl, "1MiB", 1 << 18, 100);
            transfers(cl, jocl, "64MiB", 1 << 24, 2);
        }
    }

    private static void launches(OpenCl cl, Jocl jocl) {
        Kernel kernel = cl.build(SOURCE).kernel("add");
        Range range = Range.of(ITEMS).groupSize(ITEMS);
        DeviceBuffer ours = cl.allocate(DataType.INT, ITEMS);
        cl_mem theirs = jocl.upload(new int[ITEMS]);
        int launches = 1000;

        compare(
                "launch-and-wait",
                launches,
                1,
                () -> kernel.launch(range, 1, ours).await(),
                () -> {
                    jocl.launch(ITEMS, 1, theirs);
                    jocl.finish();
                });
        compare(
                "launch-in-batches",
                launches / BATCH,
                BATCH,
                () -> {
                    for (int i = 0; i < BATCH; i++) kernel.launch(range, 1, ours);
                    cl.finish();
                },
                () -> {
                    for (int i = 0; i < BATCH; i++) jocl.launch(ITEMS, 1, theirs);
                    jocl.finish();
                });

        int[] expected = new int[ITEMS];
        Arrays.fill(expected, 2 * launches * (WARM_UP_ROUNDS + ROUNDS));
        check(expected, ours, jocl, theirs);
    }

    private static void transfers(OpenCl cl, Jocl jocl, String size, int length, int repeats) {
        int[] values = new Random(length).ints(length).toArray();
        int[] back = new int[length];
        DeviceBuffer ours = cl.allocate(DataType.INT, length);
        cl_mem theirs = jocl.upload(back);

        compare(
                "write-" + size,
                repeats,
                1,
                () -> {
                    ours.write(Span.of(values));
                    cl.finish();
                },
                () -> jocl.write(theirs, values));
        compare("read-" + size, repeats, 1, () -> ours.read(Span.of(back)), () -> jocl.read(theirs, back));

        check(values, ours, jocl, theirs);
    }

    /** Checks both buffers, and frees them. */
    private static void check(int[] expected, DeviceBuffer ours, Jocl jocl, cl_mem theirs) {
        int[] fromRondo = new int[expected.length];
        int[] fromJocl = new int[expected.length];
        ours.read(Span.of(fromRondo));
        jocl.read(theirs, fromJocl);
        if (!Arrays.equals(fromRondo, expected)) throw new AssertionError("Rondo's result is wrong");
        if (!Arrays.equals(fromJocl, expected)) throw new AssertionError("JOCL's result is wrong");
        ours.close();
        jocl.free(theirs);
    }

    /** Prints the median times of rounds that alternate between the two, so that both meet the same noise. */
    private static void compare(String name, int repeats, int operations, Runnable rondo, Runnable peer) {
        double[] ours = new double[ROUNDS];
        double[] theirs = new double[ROUNDS];
        for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
            ours[Math.max(round, 0)] = micros(rondo, repeats) / operations;
            theirs[Math.max(round, 0)] = micros(peer, repeats) / operations;
        }
        Arrays.sort(ours);
        Arrays.sort(theirs);
        new Figure("opencl-" + name, "us", ours[ROUNDS / 2], "JOCL", theirs[ROUNDS / 2]).print();
    }

    private static double micros(Runnable action, int repeats) {
        long start = System.nanoTime();
        for (int i = 0; i < repeats; i++) action.run();
        return (System.nanoTime() - start) / 1e3 / repeats;
    }
}
