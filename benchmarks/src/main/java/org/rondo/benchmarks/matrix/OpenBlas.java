package org.rondo.benchmarks.matrix;

import static java.lang.foreign.MemorySegment.ofArray;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.List;

/** OpenBLAS on one thread. It works in place on the very arrays that Rondo gets, so both see the same alignment. */
@SuppressWarnings("restricted")
final class OpenBlas {
    private static final int ROW_MAJOR = 101;
    private static final int PLAIN = 111;
    private static final int TRANSPOSED = 112;

    private static final SymbolLookup LIBRARY = SymbolLookup.libraryLookup("libopenblas.so.0", Arena.global());
    private static final MethodHandle DDOT = function("cblas_ddot", "ipipi", JAVA_DOUBLE, true);
    private static final MethodHandle SDOT = function("cblas_sdot", "ipipi", JAVA_FLOAT, true);
    private static final MethodHandle DAXPY = function("cblas_daxpy", "ispipi", JAVA_DOUBLE, false);
    private static final MethodHandle SAXPY = function("cblas_saxpy", "ispipi", JAVA_FLOAT, false);
    private static final MethodHandle DGEMV = function("cblas_dgemv", "iiiispipispi", JAVA_DOUBLE, false);
    private static final MethodHandle SGEMV = function("cblas_sgemv", "iiiispipispi", JAVA_FLOAT, false);
    private static final MethodHandle DGEMM = function("cblas_dgemm", "iiiiiispipispi", JAVA_DOUBLE, false);
    private static final MethodHandle SGEMM = function("cblas_sgemm", "iiiiiispipispi", JAVA_FLOAT, false);

    private OpenBlas() {}

    /** Each letter of {@code parameters} is an int, a pointer or a scalar. */
    private static MethodHandle function(String name, String parameters, MemoryLayout scalar, boolean returnsScalar) {
        MemoryLayout[] layouts = parameters
                .chars()
                .mapToObj(letter -> List.of(JAVA_INT, ADDRESS, scalar).get("ips".indexOf(letter)))
                .toArray(MemoryLayout[]::new);
        FunctionDescriptor type =
                returnsScalar ? FunctionDescriptor.of(scalar, layouts) : FunctionDescriptor.ofVoid(layouts);
        return Linker.nativeLinker().downcallHandle(LIBRARY.findOrThrow(name), type, Linker.Option.critical(true));
    }

    /** Names the library with the kernels that it chose for this CPU. */
    static String name() throws Throwable {
        MemorySegment kernels = (MemorySegment)
                function("openblas_get_corename", "", ADDRESS, true).invokeExact();
        return "OpenBLAS (" + kernels.reinterpret(Integer.MAX_VALUE).getString(0) + ")";
    }

    static double dot(double[] x, double[] y) throws Throwable {
        return (double) DDOT.invokeExact(x.length, ofArray(x), 1, ofArray(y), 1);
    }

    static float dot(float[] x, float[] y) throws Throwable {
        return (float) SDOT.invokeExact(x.length, ofArray(x), 1, ofArray(y), 1);
    }

    static void addScaled(double[] y, double scale, double[] x) throws Throwable {
        DAXPY.invokeExact(x.length, scale, ofArray(x), 1, ofArray(y), 1);
    }

    static void addScaled(float[] y, float scale, float[] x) throws Throwable {
        SAXPY.invokeExact(x.length, scale, ofArray(x), 1, ofArray(y), 1);
    }

    static void multiply(double[] y, double[] a, boolean transposed, double[] x) throws Throwable {
        int n = x.length;
        int form = transposed ? TRANSPOSED : PLAIN;
        DGEMV.invokeExact(ROW_MAJOR, form, n, n, 1.0, ofArray(a), n, ofArray(x), 1, 0.0, ofArray(y), 1);
    }

    static void multiply(float[] y, float[] a, boolean transposed, float[] x) throws Throwable {
        int n = x.length;
        int form = transposed ? TRANSPOSED : PLAIN;
        SGEMV.invokeExact(ROW_MAJOR, form, n, n, 1f, ofArray(a), n, ofArray(x), 1, 0f, ofArray(y), 1);
    }

    static void multiply(double[] c, double[] a, double[] b, int n) throws Throwable {
        DGEMM.invokeExact(ROW_MAJOR, PLAIN, PLAIN, n, n, n, 1.0, ofArray(a), n, ofArray(b), n, 0.0, ofArray(c), n);
    }

    static void multiply(float[] c, float[] a, float[] b, int n) throws Throwable {
        SGEMM.invokeExact(ROW_MAJOR, PLAIN, PLAIN, n, n, n, 1f, ofArray(a), n, ofArray(b), n, 0f, ofArray(c), n);
    }
}
