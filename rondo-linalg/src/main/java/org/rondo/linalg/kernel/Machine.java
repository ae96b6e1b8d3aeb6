package org.rondo.linalg.kernel;

/** Decides once whether the SIMD kernels run in this JVM, and says why if they do not. */
final class Machine {
    static final boolean SIMD = chooseSimd();

    private Machine() {}

    private static boolean chooseSimd() {
        String obstacle = SimdSupport.obstacle();
        if (obstacle != null)
            System.err.println("Rondo: linear algebra runs on the slower scalar kernels, " + obstacle);
        return obstacle == null;
    }
}
