package org.rondo.linalg.solve;

import org.rondo.linalg.DistributedVector;

/** The method of Hestenes and Stiefel. The matrix and the preconditioner may each be positive or negative definite. */
final class ConjugateGradients implements KrylovMethod {
    private final Iteration iteration;
    private final Space space;

    /** The direction of search. */
    private final DistributedVector p;

    /** In turn the preconditioned residual, and A p. */
    private final DistributedVector z;

    /** The last values of rᵀ M r and pᵀ A p, whose signs must never change. */
    private double rz;

    private double curvature;

    ConjugateGradients(Iteration iteration) {
        this.iteration = iteration;
        space = iteration.space;
        p = space.newVector();
        z = space.newVector();
    }

    @Override
    public Pause improve(DistributedVector x, DistributedVector r, double length) {
        for (boolean isFirst = true; ; isFirst = false) {
            DistributedVector preconditioned = iteration.precondition(z, r);
            double previous = rz;
            rz = space.dot(r, preconditioned);
            if (!Double.isFinite(rz)) return Pause.NOT_FINITE;
            if (changesSign(previous, rz)) return Pause.INDEFINITE_PRECONDITIONER;
            if (isFirst) p.copyFrom(preconditioned);
            else p.scaleAndAdd(rz / previous, preconditioned);

            iteration.matrix.apply(z, p);
            previous = curvature;
            curvature = space.dot(p, z);
            if (!Double.isFinite(curvature)) return Pause.NOT_FINITE;
            if (changesSign(previous, curvature)) return Pause.INDEFINITE_MATRIX;
            double alpha = rz / curvature;
            x.addScaled(alpha, p);
            r.addScaled(-alpha, z);
            if (!iteration.goesOn(space.norm(r))) return Pause.TOLD;
        }
    }

    private static boolean changesSign(double previous, double next) {
        return next == 0 || Math.signum(previous) == -Math.signum(next);
    }
}
