package org.rondo.linalg.solve;

import java.io.Serializable;
import java.util.Locale;
import java.util.stream.Stream;

/** Says why a solver has no answer. Every rank gets an equal one from the same call, so a program can catch it and go on. */
public final class ConvergenceException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** What stopped the solver. There is one instance of each, so {@code ==} compares them. Later releases may add more. */
    public static final class Reason implements Serializable {
        private static final long serialVersionUID = 1;

        /** Conjugate gradients met a matrix or a preconditioner that is not definite. */
        public static final Reason INDEFINITE = new Reason("INDEFINITE");

        /** The method would have had to divide by zero, and starting afresh did not help. */
        public static final Reason BREAKDOWN = new Reason("BREAKDOWN");

        /** An infinity or a NaN was in the input, or arose. */
        public static final Reason NOT_FINITE = new Reason("NOT_FINITE");

        /** The true residual has stopped falling. */
        public static final Reason STAGNATION = new Reason("STAGNATION");

        /** The iterations ran out. */
        public static final Reason ITERATION_LIMIT = new Reason("ITERATION_LIMIT");

        /** That of its constant. */
        private final String name;

        private Reason(String name) {
            this.name = name;
        }

        @Override
        public String toString() {
            return name;
        }

        /** {@return the one instance} */
        private Object readResolve() {
            return Stream.of(INDEFINITE, BREAKDOWN, NOT_FINITE, STAGNATION, ITERATION_LIMIT)
                    .filter(known -> known.name.equals(name))
                    .findFirst()
                    .orElse(this);
        }
    }

    /** What stopped the solver. */
    private final Reason reason;

    /** How many were done. */
    private final int iterations;

    /** The relative residual at the end. */
    private final double residual;

    ConvergenceException(String method, Reason reason, String cause, int iterations, double residual) {
        super(String.format(
                Locale.ROOT,
                "%s failed after %d iteration%s, at a relative residual of %.2e: %s",
                method,
                iterations,
                iterations == 1 ? "" : "s",
                residual,
                cause));
        this.reason = reason;
        this.iterations = iterations;
        this.residual = residual;
    }

    /** {@return what stopped the solver} */
    public Reason reason() {
        return reason;
    }

    /** {@return how many iterations were done} */
    public int iterations() {
        return iterations;
    }

    /** {@return the relative residual of the last iterate} */
    public double residual() {
        return residual;
    }
}
