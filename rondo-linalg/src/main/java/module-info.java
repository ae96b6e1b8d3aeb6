import org.jspecify.annotations.NullMarked;

/** SIMD kernels, distributed vectors and matrices, and matrix files. */
@NullMarked
module org.rondo.linalg {
    requires transitive org.rondo;
    requires de.siegmar.fastcsv;
    requires jdk.management;
    requires static jdk.incubator.vector;
    requires static org.jspecify;

    exports org.rondo.linalg;
    exports org.rondo.linalg.io;
    exports org.rondo.linalg.blas to
            org.rondo.cli;

    provides org.rondo.simd.SegmentAdder with
            org.rondo.linalg.kernel.SimdAdder;
}
