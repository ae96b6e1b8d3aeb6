import org.jspecify.annotations.NullMarked;

/** Runs programs written for Open MPI's Java bindings or MPJ Express. */
@NullMarked
module org.rondo.compat {
    requires org.rondo;
    requires static org.jspecify;

    exports mpi;
    exports mpjbuf;
    exports mpjdev;
}
