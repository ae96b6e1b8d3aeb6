package org.rondo.benchmarks.solve;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.ToDoubleBiFunction;
import org.rondo.Rondo;
import org.rondo.Team;
import org.rondo.linalg.DistributedSparseMatrix;
import org.rondo.linalg.DistributedVector;
import org.rondo.linalg.io.MatrixFiles;

/**
 * The twin of {@code solve.c}, with the same arguments and output: the steps of {@code examples/Solve.java}, repeated so
 * that the median is not that of the JIT's warm-up. A third argument makes the dot products exact.
 */
public final class RepeatedSolve {
    private final DistributedSparseMatrix a;
    private final ToDoubleBiFunction<DistributedVector, DistributedVector> dot;
    private final DistributedVector diagonal;
    private final DistributedVector b;
    private final DistributedVector x;
    private final DistributedVector r;
    private final DistributedVector z;
    private final DistributedVector p;
    private final DistributedVector q;

    private RepeatedSolve(DistributedSparseMatrix a, boolean exact) {
        this.a = a;
        dot = exact ? DistributedVector::exactDot : DistributedVector::dot;
        diagonal = a.diagonal();
        b = diagonal.copy();
        x = b.copy();
        r = b.copy();
        z = b.copy();
        p = b.copy();
        q = b.copy();
        x.fill(1);
        b.setProduct(a, x);
    }

    public static void main(String[] args) {
        Rondo.run(team -> {
            DistributedSparseMatrix a = args[0].matches("[0-9]+")
                    ? poisson(team, Integer.parseInt(args[0]))
                    : MatrixFiles.readSparse(team, Path.of(args[0]));
            new RepeatedSolve(a, args.length > 2).measure(team, Integer.parseInt(args[1]));
        });
    }

    private static DistributedSparseMatrix poisson(Team team, int side) {
        int order = side * side * side;
        DistributedSparseMatrix.Builder a = DistributedSparseMatrix.builder(team, order, order);
        int end = (int) a.partition().end(team.rank());
        for (int row = (int) a.partition().start(team.rank()); row < end; row++) {
            a.add(row, row, 6);
            for (int axis = 0, stride = 1; axis < 3; axis++, stride *= side) {
                if (row / stride % side > 0) a.add(row, row - stride, -1);
                if (row / stride % side < side - 1) a.add(row, row + stride, -1);
            }
        }
        return a.build();
    }

    private void measure(Team team, int repeats) {
        double[] ns = new double[repeats];
        int iterations = 0;
        for (int repeat = 0; repeat < repeats; repeat++) {
            team.barrier();
            long start = System.nanoTime();
            iterations = solve();
            ns[repeat] = (double) (System.nanoTime() - start) / iterations;
        }
        Arrays.sort(ns);
        r.copyFrom(b);
        r.addProduct(-1, a, x);
        double residual = r.norm() / b.norm();
        if (team.rank() == 0) System.out.println(iterations + " " + residual + " " + ns[(repeats - 1) / 2]);
    }

    private int solve() {
        x.fill(0);
        r.copyFrom(b);
        z.setQuotient(r, diagonal);
        p.copyFrom(z);
        double rz = dot.applyAsDouble(r, z);
        double start = Math.sqrt(dot.applyAsDouble(b, b));
        for (int iteration = 1; ; iteration++) {
            q.setProduct(a, p);
            double alpha = rz / dot.applyAsDouble(p, q);
            if (!(alpha > 0)) throw new IllegalArgumentException("The matrix is not positive definite");
            x.addScaled(alpha, p);
            r.addScaled(-alpha, q);
            if (Math.sqrt(dot.applyAsDouble(r, r)) / start <= 1e-10) return iteration;
            z.setQuotient(r, diagonal);
            double previous = rz;
            rz = dot.applyAsDouble(r, z);
            p.scaleAndAdd(rz / previous, z);
        }
    }
}
