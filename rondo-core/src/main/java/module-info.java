import org.jspecify.annotations.NullMarked;

/** Ranks, messages, collectives and one-sided memory, on threads, processes and MPI. */
@NullMarked
module org.rondo {
    requires java.logging;
    requires jdk.unsupported;
    requires static org.jspecify;

    exports org.rondo;
    exports org.rondo.io;
    exports org.rondo.mesh;
    exports org.rondo.work;
    exports org.rondo.bridge to
            org.rondo.cli,
            org.rondo.compat,
            org.rondo.linalg;
    exports org.rondo.files to
            org.rondo.cli,
            org.rondo.linalg;
    exports org.rondo.gate to
            org.rondo.compat,
            org.rondo.linalg;
    exports org.rondo.launch to
            org.rondo.cli;
    exports org.rondo.nativelib to
            org.rondo.cli,
            org.rondo.linalg,
            org.rondo.opencl;
    exports org.rondo.simd to
            org.rondo.linalg;

    uses org.rondo.simd.SegmentAdder;
}
