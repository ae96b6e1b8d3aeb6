package org.rondo.cli.archive;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.rondo.Codec;
import org.rondo.DataType;
import org.rondo.Grid;
import org.rondo.Op;
import org.rondo.Request;
import org.rondo.Rondo;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.Window;
import org.rondo.io.ArrayFiles;
import org.rondo.io.Checkpoints;
import org.rondo.linalg.DistributedMatrix;
import org.rondo.linalg.DistributedSparseMatrix;
import org.rondo.linalg.DistributedVector;
import org.rondo.linalg.io.MatrixFiles;
import org.rondo.linalg.solve.Preconditioners;
import org.rondo.linalg.solve.Solver;
import org.rondo.mesh.HaloArray;
import org.rondo.work.RandomStreams;
import org.rondo.work.Shuffle;
import org.rondo.work.Tasks;

/** The job from which the ranks' archives are made. It touches each part of Rondo that many programs use. */
public final class Training {
    private static final int SIZE = 256;

    private Training() {}

    public static void main(String[] args) {
        Rondo.run(team -> {
            useAll(team);
            Rondo.threads(2).run(Training::useAll);
        });
    }

    private static void useAll(Team team) throws IOException, InterruptedException {
        for (int count : new int[] {1, 100, 10_000}) {
            communicate(team, Span.of(new double[count]), Span.of(new double[count]));
            communicate(team, Span.of(new int[count]), team.allocate(DataType.INT, count));
        }
        useObjects(team);
        useMesh(team);
        useMatrices(team);
        useSolvers(team);
        useFiles(team);
        useWork(team);
        // Long enough for the others to go to sleep.
        if (team.rank() == 0) Thread.sleep(400);
        IO.println("Rank " + team.rank() + " of " + team.size() + ": " + team.allReduce(1L, Op.SUM) + " "
                + team.exactSum(Span.of(new double[1])));
        System.out.printf(
                "%d %.1f %s%n", team.allReduce(1, Op.MIN), team.allReduce(1.0, Op.MAX), Arrays.toString(new int[1]));
    }

    private static void communicate(Team team, Span in, Span out) {
        int next = (team.rank() + 1) % team.size();
        Request.awaitAll(team.startReceive(out, Team.ANY_SOURCE), team.startSend(in, next));
        team.sendReceive(in, next, out, Team.ANY_SOURCE);
        team.shift(in, out, 1);
        team.broadcast(out, 0);
        team.allReduce(in, out, Op.SUM);
        team.reduce(in, out, Op.SUM, 0);
        team.scatter(team.allGather(in).data(), out, 0);
        team.barrier();
    }

    private static void useObjects(Team team) {
        List<String> names = team.allGatherObjects("rank " + team.rank(), Codec.string());
        team.broadcastObject(names.getFirst(), Codec.serializable(String.class), 0);
    }

    private static void useMesh(Team team) {
        try (Grid grid = team.grid(0);
                HaloArray array = HaloArray.of2D(grid, SIZE, SIZE, 1);
                Window window = team.window(DataType.LONG, 2)) {
            array.set(array.start(0), 0, array.get(array.start(0), 1));
            array.exchange();
            window.put(Span.of(new long[1]), 0, 1);
            window.fetchAndAdd(1, 0, 0);
            window.fence();
        }
    }

    private static void useMatrices(Team team) throws IOException {
        var builder = DistributedSparseMatrix.builder(team, SIZE, SIZE);
        for (int row = 0; row < SIZE; row++) builder.add(row, row < SIZE / 4 ? row : row * row % SIZE, 0.1);
        Path file = Files.createTempFile(Path.of("."), "training", ".mtx");
        MatrixFiles.write(file, builder.build());
        DistributedSparseMatrix sparse = MatrixFiles.readSparse(team, file);
        DistributedMatrix dense = DistributedMatrix.zeros(team, SIZE, SIZE);
        DistributedVector x = sparse.diagonal();
        DistributedVector y = DistributedVector.zeros(team, SIZE);
        dense.setProduct(dense, dense);
        y.setProduct(dense, x);
        y.setProduct(sparse, x);
        y.addScaled(x.dot(y) + x.norm() + x.sum(), x.copy());
    }

    private static void useSolvers(Team team) {
        int size = 8 * SIZE;
        var builder = DistributedSparseMatrix.builder(team, size, size);
        for (int row = team.rank(); row < size; row += team.size()) {
            for (int column = Math.max(0, row - 1); column < Math.min(size, row + 2); column++)
                builder.add(row, column, row == column ? 3 : -1);
        }
        DistributedSparseMatrix a = builder.build();
        DistributedVector b = a.diagonal();
        Solver.cg(a).preconditioner(Preconditioners.multigrid(a)).solve(b.copy(), b);
        Solver.gmres(a).preconditioner(Preconditioners.incomplete(a)).solve(b.copy(), b);
        Solver.biCgStab(a).preconditioner(Preconditioners.jacobi(a)).solve(b.copy(), b);
    }

    private static void useFiles(Team team) {
        Path folder = Path.of("arrays-" + team.broadcast(System.nanoTime(), 0));
        try (Checkpoints checkpoints = Checkpoints.in(team, folder);
                HaloArray plate = HaloArray.of2D(team.grid(1, 0), SIZE, SIZE, 1)) {
            for (int step = 0; step < 3 && !checkpoints.stopRequested(); step++)
                checkpoints.save(step, Map.of("plate", plate.block()));
            checkpoints.latest().orElseThrow().read("plate", plate.block());
            ArrayFiles.write(team, folder.resolve("plate.npy"), plate.block());
        }
    }

    private record Sample(int index, long key, double weight, String name) {}

    private static void useWork(Team team) {
        Codec<Sample> codec = Codec.record(Sample.class);
        RandomStreams streams = RandomStreams.of(1);
        List<Sample> samples = Tasks.of(team, codec)
                .journal(Path.of("journal-" + System.nanoTime()))
                .map(SIZE, index -> new Sample(index, streams.get(index).nextLong(), 1, ""));
        samples = Shuffle.route(team, samples, sample -> sample.index % team.size(), codec);
        samples = Shuffle.sort(team, samples, Comparator.comparingLong(Sample::key), codec);
        Shuffle.reduceByKey(team, Map.of("", samples.size()), Codec.string(), Codec.of(Integer.class), Integer::sum);
    }
}
