package org.rondo.linalg.solve;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a solve ended well. It is the same on every rank, and immutable. */
public final class Convergence {
    private final int iterations;
    private final double residual;

    Convergence(int iterations, double residual) {
        this.iterations = iterations;
        this.residual = residual;
    }

    /** {@return how many it took; 0 if the guess was good enough} */
    public int iterations() {
        return iterations;
    }

    /** {@return ‖b − A x‖ / ‖b‖ in the Euclidean norm, computed afresh from the solution; 0 if b is zero} */
    public double residual() {
        return residual;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Convergence same
                && iterations == same.iterations
                && Double.compare(residual, same.residual) == 0;
    }

    @Override
    public int hashCode() {
        return Objects.hash(iterations, residual);
    }

    @Override
    public String toString() {
        return "Convergence[iterations=" + iterations + ", residual=" + residual + "]";
    }
}
