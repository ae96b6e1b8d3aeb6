package org.rondo.linalg.solve;

import org.rondo.linalg.DistributedVector;

/** The method of van der Vorst, preconditioned on the right. An iteration has two products. */
final class BiCgStab implements KrylovMethod {
    private final Iteration iteration;
    private final Space space;
    private final DistributedVector shadow;
    private final DistributedVector p;
    private final DistributedVector v;
    private final DistributedVector t;
    private final DistributedVector z;

    BiCgStab(Iteration iteration) {
        this.iteration = iteration;
        space = iteration.space;
        shadow = space.newVector();
        p = space.newVector();
        v = space.newVector();
        t = space.newVector();
        z = space.newVector();
    }

    @Override
    public Pause improve(DistributedVector x, DistributedVector r, double length) {
        shadow.copyFrom(r);
        p.copyFrom(r);
        double rho = length * length;
        while (true) {
            DistributedVector direction = iteration.precondition(z, p);
            iteration.matrix.apply(v, direction);
            double slope = space.dot(shadow, v);
            if (!Double.isFinite(slope)) return Pause.NOT_FINITE;
            double alpha = rho / slope;
            if (!Double.isFinite(alpha)) return Pause.BREAKDOWN;
            x.addScaled(alpha, direction);
            r.addScaled(-alpha, v);

            direction = iteration.precondition(z, r);
            iteration.matrix.apply(t, direction);
            double size = space.norm(t);
            double omega = size == 0 ? 0 : space.dot(t, r) / size / size;
            if (!Double.isFinite(omega)) return Pause.NOT_FINITE;
            x.addScaled(omega, direction);
            r.addScaled(-omega, t);
            if (!iteration.goesOn(space.norm(r))) return Pause.TOLD;

            double previous = rho;
            rho = space.dot(shadow, r);
            double beta = (rho / previous) * (alpha / omega);
            if (beta == 0 || !Double.isFinite(beta)) return Pause.BREAKDOWN;
            p.addScaled(-omega, v);
            p.scaleAndAdd(beta, r);
        }
    }
}
