package org.rondo.linalg.solve;

import static org.rondo.linalg.solve.Subspaces.combine;
import static org.rondo.linalg.solve.Subspaces.rows;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.rondo.linalg.DistributedVector;
import org.rondo.linalg.DoubleMatrix;
import org.rondo.linalg.Vectors;
import org.rondo.linalg.kernel.Hashes;
import org.rondo.linalg.solve.ConvergenceException.Reason;

/**
 * Knyazev's method for the lowest eigenvalues of sign · A. Each iteration takes the best vectors from the span of the
 * present ones X, their last steps P and their preconditioned residuals W. The basis [X P W] is kept orthonormal, as
 * Hetmaniuk and Lehoucq advise, so that the method stays sound near convergence.
 */
final class Lobpcg {
    /** Vectors beyond the wanted ones. They keep the last of those from being slowed by a close neighbour. */
    private static final int GUARDS = 2;

    /** A residual of this fraction of the terms of A x is what rounding alone leaves. */
    private static final double ROUNDING = 32 * Math.ulp(1.0);

    private static final double ASYMMETRY = 1e-8;

    /** The basis and its image are updated apart, and so drift. They are made afresh after so many iterations. */
    private static final int REFRESH = 20;

    private final LinearOperator a;
    private final double sign;
    private final int wanted;
    private final Settings settings;
    private final DistributedVector in;
    private final DistributedVector out;
    private final Subspaces spread;

    /** The number of vectors in X. */
    private final int block;

    private final DoubleMatrix basis;

    /** The operator applied to each row of the basis. */
    private final DoubleMatrix image;

    private final double[] values;

    /** For each vector, about how large the terms are that A x adds up. */
    private double[] terms = {};

    /** Where P ends in the basis. */
    private int known;

    /** The largest magnitude of an eigenvalue that has been seen. */
    private double norm;

    private int iterations;
    private double worst = Double.NaN;

    Lobpcg(LinearOperator a, double sign, int wanted, Settings settings, DistributedVector in, DistributedVector out) {
        this.a = a;
        this.sign = sign;
        this.wanted = wanted;
        this.settings = settings;
        this.in = in;
        this.out = out;
        spread = new Subspaces(in.team(), true);
        block = Math.min(in.size(), wanted + GUARDS + wanted / 8);
        basis = DoubleMatrix.zeros(3 * block, in.local().length);
        image = DoubleMatrix.zeros(3 * block, in.local().length);
        values = new double[block];
    }

    Eigenpairs solve() {
        start();
        for (boolean isFresh = true; ; isFresh = false) {
            double[] residuals = computeResiduals();
            if (!isFresh && (iterations % REFRESH == 0 || worstOf(residuals) == 0)) {
                refresh();
                residuals = computeResiduals();
            }
            worst = worstOf(residuals);
            settings.monitor.observe(iterations, worst);
            if (worst == 0) return result(residuals);
            if (iterations == settings.maxIterations) {
                throw failure(
                        Reason.ITERATION_LIMIT,
                        "it reached the iteration limit"
                                + (sign > 0 && settings.preconditioner == null ? ". A preconditioner would help" : ""));
            }
            step(residuals);
            iterations++;
        }
    }

    /** The first vectors are random, and the same for any partition. */
    private void start() {
        long first = in.partition().start(in.team().rank());
        for (int column = 0; column < basis.columns(); column++) {
            SplittableRandom random = new SplittableRandom(first + column).split();
            for (int row = 0; row < block; row++) basis.set(row, column, random.nextDouble(-1, 1));
        }
        if (spread.extend(basis, 0, block) < block) throw failure(Reason.BREAKDOWN, "its first vectors are dependent");
        applyOperator(0, block);
        chooseBest(block, new int[0]);
        refresh();
    }

    private void applyOperator(int from, int to) {
        for (int row = from; row < to; row++) apply(a, basis, row, image, row);
        rows(image, from, to).scale(sign);
    }

    private void apply(LinearOperator operator, DoubleMatrix source, int row, DoubleMatrix target, int targetRow) {
        asRow(in).copyFrom(rows(source, row, row + 1));
        operator.apply(out, in);
        rows(target, targetRow, targetRow + 1).copyFrom(asRow(out));
    }

    private static DoubleMatrix asRow(DistributedVector vector) {
        return DoubleMatrix.wrap(vector.local(), 1, vector.local().length);
    }

    /** Leaves A x − λ x of each vector in the image's last rows, and returns their lengths. */
    private double[] computeResiduals() {
        DoubleMatrix residuals = rows(image, 2 * block, 3 * block);
        residuals.copyFrom(rows(image, 0, block));
        for (int i = 0; i < block; i++) rows(residuals, i, i + 1).addScaled(-values[i], rows(basis, i, i + 1));
        return spread.lengths(residuals);
    }

    private boolean hasConverged(int i, double[] residuals) {
        return residuals[i] <= Math.max(settings.tolerance * Math.abs(values[i]), ROUNDING * terms[i]);
    }

    /** The vector of an empty row has no terms but those of its rounding, and could never converge with that. */
    private void dropRounding() {
        for (int i = 0; i < block; i++) {
            for (int j = 0; j < basis.columns(); j++) {
                if (Math.abs(basis.get(i, j)) < Math.ulp(1.0)) basis.set(i, j, 0);
            }
        }
    }

    /** With random signs, the terms no longer cancel. It uses the room of W. */
    private void measureTerms() {
        int first = (int) in.partition().start(in.team().rank());
        for (int i = 0; i < block; i++) {
            for (int j = 0; j < basis.columns(); j++)
                basis.set(2 * block + i, j, Hashes.fraction(first + j) < 0.5 ? -basis.get(i, j) : basis.get(i, j));
        }
        applyOperator(2 * block, 3 * block);
        terms = spread.lengths(rows(image, 2 * block, 3 * block));
    }

    /** 0 if all wanted pairs have converged. */
    private double worstOf(double[] residuals) {
        double largest = 0;
        for (int i = 0; i < wanted; i++) {
            if (!hasConverged(i, residuals)) largest = Math.max(largest, residuals[i] / Math.abs(values[i]));
        }
        return largest;
    }

    private void step(double[] residuals) {
        int[] active = IntStream.range(0, block)
                .filter(i -> !hasConverged(i, residuals))
                .toArray();
        LinearOperator m = settings.preconditioner;
        for (int i = 0; i < active.length; i++) {
            int residual = 2 * block + active[i];
            if (m != null && sign > 0) apply(m, image, residual, basis, known + i);
            else rows(basis, known + i, known + i + 1).copyFrom(rows(image, residual, residual + 1));
        }
        checkFinite(spread.lengths(rows(basis, known, known + active.length)));
        int end = spread.extend(basis, known, known + active.length);
        if (end == block && block < in.size())
            throw failure(
                    Reason.STAGNATION,
                    "it stagnates, with no new direction to search. The preconditioner may be singular");
        applyOperator(known, end);
        chooseBest(end, active);
    }

    /** The Rayleigh-Ritz step. It puts the new X first, and then an orthonormal basis of the active vectors' steps. */
    private void chooseBest(int size, int[] active) {
        DoubleMatrix projected = spread.products(rows(basis, 0, size), rows(image, 0, size));
        checkFinite(projected.toArray());
        double[] ritzValues = new double[size];
        DoubleMatrix ritzVectors = spread.diagonalise(projected, ritzValues);
        norm = Math.max(norm, Vectors.normMax(ritzValues));
        checkSymmetric(projected);
        System.arraycopy(ritzValues, 0, values, 0, block);

        DoubleMatrix factors = DoubleMatrix.zeros(block + active.length, size);
        int count = 0;
        if (in.team().rank() == 0) {
            rows(factors, 0, block).copyFrom(rows(ritzVectors, 0, block));
            for (int i = 0; i < active.length; i++) {
                factors.block(block + i, block, 1, size - block)
                        .copyFrom(ritzVectors.block(active[i], block, 1, size - block));
            }
            count = new Subspaces(in.team(), false).extend(factors, block, factors.rows());
        }
        known = in.team().broadcast(count, 0);
        in.team().broadcast(factors.span(), 0);
        combine(rows(factors, 0, known), basis);
        combine(rows(factors, 0, known), image);
    }

    private void checkFinite(double[] numbers) {
        if (!Double.isFinite(Vectors.normMax(numbers)))
            throw failure(
                    Reason.NOT_FINITE,
                    "the operator or the preconditioner gave a value that is infinite or not a number");
    }

    private void checkSymmetric(DoubleMatrix projected) {
        DoubleMatrix difference = projected.copy();
        difference.addScaled(-1, projected.transposed());
        if (Vectors.normMax(difference.toArray()) > ASYMMETRY * norm)
            throw new IllegalArgumentException("The operator is not symmetric");
    }

    /** One Newton step towards the nearest orthonormal basis, S ← (3 I − S Sᵀ) S / 2, and then its true image. */
    private void refresh() {
        DoubleMatrix factors = spread.products(rows(basis, 0, known), rows(basis, 0, known));
        factors.scale(-0.5);
        for (int i = 0; i < known; i++) factors.set(i, i, factors.get(i, i) + 1.5);
        combine(factors, basis);
        dropRounding();
        applyOperator(0, known);
        measureTerms();
        DoubleMatrix quotients = spread.products(rows(basis, 0, block), rows(image, 0, block));
        for (int i = 0; i < block; i++) values[i] = quotients.get(i, i);
    }

    private Eigenpairs result(double[] residuals) {
        // Refreshing may have swapped equal values in their last digits.
        Integer[] order = new Integer[wanted];
        Arrays.setAll(order, i -> i);
        Arrays.sort(order, (i, j) -> Double.compare(values[i], values[j]));
        double[] found = new double[wanted];
        double[] lengths = new double[wanted];
        List<DistributedVector> vectors = new ArrayList<>();
        for (int i = 0; i < wanted; i++) {
            found[i] = sign * values[order[i]];
            lengths[i] = residuals[order[i]];
            vectors.add(in.copy());
            asRow(vectors.getLast()).copyFrom(rows(basis, order[i], order[i] + 1));
        }
        return new Eigenpairs(found, vectors, lengths, iterations);
    }

    private ConvergenceException failure(Reason reason, String cause) {
        return new ConvergenceException("LOBPCG", reason, cause, iterations, worst);
    }
}
