import org.jspecify.annotations.NullMarked;

/** OpenCL kernels from Java, on any rank. */
@NullMarked
module org.rondo.opencl {
    requires static org.jspecify;
    requires transitive org.rondo;

    exports org.rondo.opencl;
}
