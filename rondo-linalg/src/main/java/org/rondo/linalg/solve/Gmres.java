package org.rondo.linalg.solve;

import java.util.ArrayList;
import java.util.List;
import org.rondo.linalg.DistributedVector;
import org.rondo.linalg.Vectors;

/** One cycle of the method of Saad and Schultz. It is preconditioned on the right, so it minimises the true residual. */
final class Gmres implements KrylovMethod {
    /** A vector that Gram-Schmidt shortens by more than this has lost digits of its orthogonality, and gets a second pass. */
    private static final double CANCELLED = 1e-2;

    /** What is left of a vector at this fraction is rounding. */
    private static final double VANISHED = 1e-14;

    private final Iteration iteration;
    private final Space space;
    private final int restart;
    private final DistributedVector z;

    /** It grows as it is needed. */
    private final List<DistributedVector> basis = new ArrayList<>();

    /** The columns of the Hessenberg matrix, made triangular by the rotations. */
    private final List<double[]> columns = new ArrayList<>();

    private final List<Rotation> rotations = new ArrayList<>();

    /** @param target the element of the rotated right-hand side that it has made final */
    private record Rotation(double cosine, double sine, double target) {}

    Gmres(Iteration iteration, int restart) {
        this.iteration = iteration;
        this.restart = restart;
        space = iteration.space;
        z = space.newVector();
    }

    @Override
    public Pause improve(DistributedVector x, DistributedVector r, double length) {
        columns.clear();
        rotations.clear();
        if (basis.isEmpty()) basis.add(space.newVector());
        basis.getFirst().copyFrom(r);
        basis.getFirst().scale(1 / length);
        Pause pause = extendBasis(length);
        r.fill(0);
        Space.addCombination(r, 1, substituteBack(), basis);
        x.copyFrom(iteration.precondition(z, r));
        return pause;
    }

    /** Arnoldi's process. */
    private Pause extendBasis(double length) {
        double residual = length;
        for (int k = 0; k < restart; k++) {
            if (basis.size() == k + 1) basis.add(space.newVector());
            DistributedVector w = basis.get(k + 1);
            iteration.matrix.apply(w, iteration.precondition(z, basis.get(k)));
            List<DistributedVector> known = basis.subList(0, k + 1);
            double[] column = space.project(w, known);
            double rest = space.norm(w);
            double size = lengthOf(column);
            if (rest < CANCELLED * size) {
                Vectors.addScaled(column, 1, space.project(w, known));
                rest = space.norm(w);
            }
            if (!Double.isFinite(rest + size)) return Pause.NOT_FINITE;

            rotate(column);
            double diagonal = StrictMath.hypot(column[k], rest);
            if (diagonal <= VANISHED * size) return Pause.BREAKDOWN;
            double cosine = column[k] / diagonal;
            double sine = rest / diagonal;
            column[k] = diagonal;
            columns.add(column);
            rotations.add(new Rotation(cosine, sine, cosine * residual));
            residual *= -sine;
            if (!iteration.goesOn(Math.abs(residual))) return Pause.TOLD;
            if (rest <= VANISHED * size) break;
            w.scale(1 / rest);
        }
        return Pause.RESTART;
    }

    /** It has the same bits on every machine, as all ranks' decisions must. */
    private static double lengthOf(double[] column) {
        double length = 0;
        for (double value : column) length = StrictMath.hypot(length, value);
        return length;
    }

    private void rotate(double[] column) {
        for (int i = 0; i < rotations.size(); i++) {
            Rotation by = rotations.get(i);
            double upper = by.cosine * column[i] + by.sine * column[i + 1];
            column[i + 1] = by.cosine * column[i + 1] - by.sine * column[i];
            column[i] = upper;
        }
    }

    private double[] substituteBack() {
        double[] y = new double[columns.size()];
        for (int i = y.length - 1; i >= 0; i--) {
            double sum = rotations.get(i).target;
            for (int j = i + 1; j < y.length; j++) sum -= columns.get(j)[i] * y[j];
            y[i] = sum / columns.get(i)[i];
        }
        return y;
    }
}
