package org.rondo.cluster;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.rondo.cluster.Abi.Constant;
import org.rondo.nativelib.SignalGuard;

/**
 * This rank's place in the job, once MPI has started.
 *
 * @param dataComm the communicator of the transport
 * @param noticeComm that of {@link Notices}
 * @param probesFirst whether a receive from any rank must not be left to the library; see {@link AnyReceive}
 */
record World(int rank, int size, long dataComm, long noticeComm, Node node, boolean probesFirst) {
    /** Collective. The same thread must later call {@link #finish}. */
    static World start(MpiLaunch launch) {
        MpiLibrary library = MpiLibrary.loadFor(launch);
        Mpi.use(library);
        // A library may load its network's plug-ins as late as its first message.
        return SignalGuard.call(() -> {
            try (Arena arena = Arena.ofConfined()) {
                return start(launch, library, arena);
            }
        });
    }

    private static World start(MpiLaunch launch, MpiLibrary library, Arena arena) {
        MemorySegment result = arena.allocate(JAVA_LONG);
        long level = library.threadLevel();
        Mpi.call("MPI_Init_thread", 0, 0, level, result.address());
        if (result.get(JAVA_INT, 0) < level) throw library.refusal("does not support MPI_THREAD_SERIALIZED");
        long world = Mpi.constant(Constant.COMM_WORLD);
        int rank = ask("MPI_Comm_rank", world, result);
        int size = ask("MPI_Comm_size", world, result);
        if (launch.size() == MpiLaunch.UNKNOWN ? launch.rank() >= size : launch.size() != size) {
            throw library.refusal("sees a job of " + size + " in which this is rank " + rank + ", but the launcher"
                    + " started more ranks than that. It does not belong to the launcher, or srun needs --mpi=pmi2 or"
                    + " --mpi=pmix");
        }
        long dataComm = duplicate(world, result);
        long noticeComm = duplicate(world, result);
        long shared = Mpi.constant(Constant.COMM_TYPE_SHARED);
        long noInfo = Mpi.constant(Constant.INFO_NULL);
        Mpi.call("MPI_Comm_split_type", dataComm, shared, rank, noInfo, result.address());
        long nodeComm = Mpi.handleAt(result.address());
        Node node = Node.meet(nodeComm, ask("MPI_Comm_size", nodeComm, result), rank);
        return new World(
                rank,
                size,
                dataComm,
                noticeComm,
                node,
                node.size() < size && library.version().contains("MPICH"));
    }

    private static int ask(String function, long comm, MemorySegment result) {
        Mpi.call(function, comm, result.address());
        return result.get(JAVA_INT, 0);
    }

    private static long duplicate(long world, MemorySegment result) {
        Mpi.call("MPI_Comm_dup", world, result.address());
        long comm = Mpi.handleAt(result.address());
        Mpi.call("MPI_Comm_set_errhandler", comm, Mpi.constant(Constant.ERRORS_RETURN));
        return comm;
    }

    /** Collective. */
    void finish() {
        SignalGuard.call(() -> {
            Mpi.call("MPI_Finalize");
            return this;
        });
    }
}
