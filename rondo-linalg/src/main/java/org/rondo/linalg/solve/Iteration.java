package org.rondo.linalg.solve;

import org.jspecify.annotations.Nullable;
import org.rondo.linalg.DistributedVector;
import org.rondo.linalg.solve.ConvergenceException.Reason;
import org.rondo.linalg.solve.KrylovMethod.Pause;

/**
 * One solve. A method's own residual drifts from the true one, so whenever a method pauses, this computes b − A x and
 * either accepts x, gives up, or starts the method afresh on what is left. All ranks decide on the same numbers.
 */
final class Iteration {
    /** No start gains more than a double's precision. */
    private static final double MOST_GAIN = 1e-16;

    /** So many starts in a row may gain nothing. */
    private static final int PATIENCE = 3;

    /** A start that believed it had converged must gain this much, and any other almost nothing. */
    private static final double GAIN_WHEN_TOLD = 0.9;

    private static final double GAIN_OTHERWISE = 1 - 1e-6;

    private static final double ASYMMETRY = 1e-12;

    final Space space;
    final LinearOperator matrix;
    private final Method method;
    private final Settings settings;
    private int count;

    /** What turns the length of a method's residual into a relative one. */
    private double toRelative;

    /** The relative residual at which the method is to pause. */
    private double target;

    Iteration(Method method, Space space, LinearOperator matrix, Settings settings) {
        this.method = method;
        this.space = space;
        this.matrix = matrix;
        this.settings = settings;
    }

    Convergence solve(DistributedVector x, DistributedVector b) {
        double lengthOfB = space.norm(b);
        if (lengthOfB == 0) x.fill(0);
        KrylovMethod started = method.start(this, settings.restart);
        DistributedVector r = space.newVector();
        DistributedVector correction = space.newVector();
        double least = Double.POSITIVE_INFINITY;
        int fruitless = 0;
        for (Pause pause = null; ; ) {
            matrix.apply(r, x);
            r.scaleAndAdd(-1, b);
            double length = space.norm(r);
            double residual = length == 0 ? 0 : length / lengthOfB;
            if (pause == null) settings.monitor.observe(0, residual);
            if (!Double.isFinite(residual + lengthOfB)) throw failure(Reason.NOT_FINITE, notFinite(x, b), residual);
            if (residual <= settings.tolerance) return new Convergence(count, residual);
            fruitless = residual < least * (pause == Pause.TOLD ? GAIN_WHEN_TOLD : GAIN_OTHERWISE) ? 0 : fruitless + 1;
            least = Math.min(least, residual);
            giveUpIfDue(pause, fruitless, residual);

            // With a right-hand side of about 1, the method's dot products neither overflow nor underflow.
            double unit = Space.unitOf(length);
            r.scale(1 / unit);
            toRelative = unit / lengthOfB;
            // Having missed once, it aims lower.
            target = Math.max(pause == Pause.TOLD ? settings.tolerance / 4 : settings.tolerance, MOST_GAIN * residual);
            correction.fill(0);
            pause = started.improve(correction, r, length / unit);
            if (!Double.isFinite(unit * space.norm(correction))) pause = Pause.NOT_FINITE;
            else x.addScaled(unit, correction);
        }
    }

    private void giveUpIfDue(@Nullable Pause pause, int fruitless, double residual) {
        if (pause == Pause.NOT_FINITE) {
            throw failure(
                    Reason.NOT_FINITE,
                    "a value became infinite or not a number, in the operator or the preconditioner,"
                            + " or because the iteration diverged",
                    residual);
        }
        if (pause == Pause.INDEFINITE_MATRIX) {
            throw failure(
                    Reason.INDEFINITE,
                    "the matrix is indefinite or singular. GMRES does not need a definite one",
                    residual);
        }
        if (pause == Pause.INDEFINITE_PRECONDITIONER) {
            throw failure(
                    Reason.INDEFINITE,
                    "the preconditioner is indefinite or singular, as it may be if the matrix is. GMRES does not need a definite one",
                    residual);
        }
        if (count >= settings.maxIterations) {
            throw failure(Reason.ITERATION_LIMIT, "it reached the iteration limit", residual);
        }
        if (fruitless < PATIENCE) return;
        if (pause == Pause.BREAKDOWN) {
            throw failure(
                    Reason.BREAKDOWN,
                    "it broke down on a division by zero. "
                            + (method == Method.GMRES
                                    ? "The matrix or the preconditioner is singular"
                                    : "GMRES breaks down only on a singular matrix"),
                    residual);
        }
        throw failure(
                Reason.STAGNATION,
                pause == Pause.TOLD
                        ? "it stagnates, because rounding keeps the true residual above the tolerance of "
                                + settings.tolerance
                        : "it stagnates. Try a better preconditioner or a longer restart, and check that the system has a solution",
                residual);
    }

    private static String notFinite(DistributedVector x, DistributedVector b) {
        String where = !Double.isFinite(b.normMax())
                ? "the right-hand side"
                : !Double.isFinite(x.normMax()) ? "the guess" : "the matrix's product, or a norm,";
        return where + " has a value that is infinite or not a number";
    }

    private ConvergenceException failure(Reason reason, String cause, double residual) {
        boolean isMisused = method == Method.CG
                && reason != Reason.NOT_FINITE
                && matrix instanceof MatrixOperator(var a)
                && !a.isSymmetric(ASYMMETRY);
        return new ConvergenceException(
                method.title,
                reason,
                isMisused ? "the matrix is not symmetric. Use GMRES or BiCGStab" : cause,
                count,
                residual);
    }

    /** Returns z = M r, or r itself if there is no preconditioner. */
    DistributedVector precondition(DistributedVector z, DistributedVector r) {
        if (settings.preconditioner == null) return r;
        settings.preconditioner.apply(z, r);
        return z;
    }

    /** Counts an iteration that has left a residual so long, and says whether the method is to make another. */
    boolean goesOn(double length) {
        double residual = length * toRelative;
        settings.monitor.observe(++count, residual);
        return residual > target && count < settings.maxIterations;
    }
}
