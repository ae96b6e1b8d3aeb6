package org.rondo.linalg.solve;

import org.rondo.linalg.DistributedVector;

/** One method, with its vectors. It only improves a solution: {@link Iteration} judges the result. */
interface KrylovMethod {
    /** Why a method has returned. */
    enum Pause {
        /** {@link Iteration#goesOn} said no. */
        TOLD,
        RESTART,
        BREAKDOWN,
        INDEFINITE_MATRIX,
        INDEFINITE_PRECONDITIONER,
        NOT_FINITE
    }

    /**
     * Works on A x = r from x = 0.
     *
     * @param r is about 1 long, and may be spoiled
     * @param length that of r
     */
    Pause improve(DistributedVector x, DistributedVector r, double length);
}
