import java.util.Arrays;
import java.util.Locale;
import mpi.MPI;

/** Ping-pong and all-reduce on two ranks, in the dialect of MPJ Express. It prints what {@code RondoBench} does. */
public final class MpjBench {
    private static final int PASSES = 4;
    private static final int BATCHES = 9;
    private static final double BATCH_SECONDS = 0.02;

    private MpjBench() {}

    public static void main(String[] args) {
        MPI.Init(args);
        int rank = MPI.COMM_WORLD.Rank();
        for (int pass = 1; pass <= PASSES; pass++) {
            for (int n : new int[] {1, 1 << 17}) {
                double[] in = new double[n];
                double[] out = new double[n];
                Arrays.fill(in, rank + 1);
                double allReduce = micros(() -> MPI.COMM_WORLD.Allreduce(in, 0, out, 0, n, MPI.DOUBLE, MPI.SUM));
                double roundTrip = micros(() -> {
                    if (rank == 0) MPI.COMM_WORLD.Send(in, 0, n, MPI.DOUBLE, 1, 0);
                    MPI.COMM_WORLD.Recv(in, 0, n, MPI.DOUBLE, 1 - rank, 0);
                    // The receiver uses each cache line, as a program would.
                    for (int i = 0; i < n; i += 8) in[i] = -in[i];
                    if (rank == 1) MPI.COMM_WORLD.Send(in, 0, n, MPI.DOUBLE, 0, 0);
                });
                if (out[n - 1] != 3 || Math.abs(in[n - 1]) != 1) throw new IllegalStateException("A result is wrong");
                if (rank > 0 || pass < PASSES) continue;
                System.out.printf(Locale.ROOT, "pingpong %d %.3f%n", 8 * n, roundTrip / 2);
                System.out.printf(Locale.ROOT, "allreduce %d %.3f%n", 8 * n, allReduce);
            }
        }
        MPI.Finalize();
    }

    private static double micros(Runnable step) {
        int rounds = 1;
        while (batch(step, rounds) < BATCH_SECONDS) rounds *= 2;
        double[] times = new double[BATCHES];
        for (int b = 0; b < BATCHES; b++) times[b] = batch(step, rounds);
        Arrays.sort(times);
        return times[BATCHES / 2] / rounds * 1e6;
    }

    private static double batch(Runnable step, int rounds) {
        MPI.COMM_WORLD.Barrier();
        long start = System.nanoTime();
        for (int round = 0; round < rounds; round++) step.run();
        double[] own = {(double) (System.nanoTime() - start) / 1e9};
        double[] slowest = new double[1];
        MPI.COMM_WORLD.Allreduce(own, 0, slowest, 0, 1, MPI.DOUBLE, MPI.MAX);
        return slowest[0];
    }
}
