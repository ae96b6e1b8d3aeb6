package org.rondo.linalg.solve;

import java.util.List;
import org.rondo.linalg.DistributedVector;

/**
 * Some eigenvalues, the most extreme first, and their orthonormal vectors. The numbers are the same on every rank. No method
 * is collective, and threads may share it within the rules of its vectors.
 */
public final class Eigenpairs implements AutoCloseable {
    private final double[] values;
    private final List<DistributedVector> vectors;
    private final double[] absoluteResiduals;
    private final int iterations;

    Eigenpairs(double[] values, List<DistributedVector> vectors, double[] absoluteResiduals, int iterations) {
        this.values = values;
        this.vectors = List.copyOf(vectors);
        this.absoluteResiduals = absoluteResiduals;
        this.iterations = iterations;
    }

    /** {@return a copy of the eigenvalues} */
    public double[] values() {
        return values.clone();
    }

    /** {@return the eigenvectors themselves, in that order} Each may have either sign. */
    public List<DistributedVector> vectors() {
        return vectors;
    }

    /** {@return ‖A x − λ x‖ of each pair, computed afresh} The operator has an eigenvalue at most that far from λ. */
    public double[] absoluteResiduals() {
        return absoluteResiduals.clone();
    }

    /** {@return how many iterations it took} */
    public int iterations() {
        return iterations;
    }

    /** Closes the vectors. Local and idempotent; the end of the run does it too. */
    @Override
    public void close() {
        for (DistributedVector vector : vectors) vector.close();
    }
}
