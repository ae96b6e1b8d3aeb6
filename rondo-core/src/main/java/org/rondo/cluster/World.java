package org.rondo.cluster;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import org.rondo.cluster.Abi.Constant;
import org.rondo.nativelib.SignalGuard;

/**
 * This rank's place in the job, once MPI has started.
 *
 * @param dataComm the communicator of the transport
 * @param noticeComm that of {@link Notices}
 * @param node the first rank on this machine
 * @param crowded whether this machine's ranks outnumber the cores that they may use
 * @param probesFirst whether a receive from any rank must not be left to the library; see {@link AnyReceive}
 */
record World(int rank, int size, long dataComm, long noticeComm, int node, boolean crowded, boolean probesFirst) {
    private static final int MAX_CPUS = 4096;

    /** A rank, and then the set of its CPUs. */
    private static final int ENTRY_BYTES = Long.BYTES + MAX_CPUS / Byte.SIZE;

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
        Mpi.call("MPI_Init_thread", "PPIP", 0, 0, level, result.address());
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
        Mpi.call("MPI_Comm_split_type", "HIIHP", dataComm, shared, rank, noInfo, result.address());
        long nodeComm = Mpi.handleAt(result.address());
        int neighbors = ask("MPI_Comm_size", nodeComm, result);
        BitSet ownCpus = allowedCpus();
        MemorySegment entries = gather(nodeComm, neighbors, rank, ownCpus, arena);
        return new World(
                rank,
                size,
                dataComm,
                noticeComm,
                entries.get(JAVA_INT, 0),
                neighbors > cores(entries, ownCpus),
                neighbors < size && library.version().contains("MPICH"));
    }

    private static int ask(String function, long comm, MemorySegment result) {
        Mpi.call(function, "HP", comm, result.address());
        return result.get(JAVA_INT, 0);
    }

    private static long duplicate(long world, MemorySegment result) {
        Mpi.call("MPI_Comm_dup", "HP", world, result.address());
        long comm = Mpi.handleAt(result.address());
        Mpi.call("MPI_Comm_set_errhandler", "HH", comm, Mpi.constant(Constant.ERRORS_RETURN));
        return comm;
    }

    private static MemorySegment gather(long nodeComm, int neighbors, int rank, BitSet cpus, Arena arena) {
        MemorySegment own = arena.allocate(ENTRY_BYTES, Long.BYTES);
        own.set(JAVA_INT, 0, rank);
        byte[] cpuBits = cpus.toByteArray();
        MemorySegment.copy(cpuBits, 0, own, JAVA_BYTE, Long.BYTES, cpuBits.length);
        MemorySegment all = arena.allocate((long) neighbors * ENTRY_BYTES, Long.BYTES);
        long bytes = Mpi.constant(Constant.BYTE);
        Mpi.call(
                "MPI_Allgather",
                "PIHPIHH",
                own.address(),
                ENTRY_BYTES,
                bytes,
                all.address(),
                ENTRY_BYTES,
                bytes,
                nodeComm);
        return all;
    }

    /** A launcher may bind each rank to a core of its own, so what one JVM sees says little. */
    private static int cores(MemorySegment entries, BitSet ownCpus) {
        int available = Runtime.getRuntime().availableProcessors();
        // A container's quota, or a system that does not tell.
        if (available != ownCpus.cardinality()) return available;
        BitSet all = new BitSet();
        for (long entry = 0; entry < entries.byteSize(); entry += ENTRY_BYTES) {
            all.or(BitSet.valueOf(entries.asSlice(entry + Long.BYTES, ENTRY_BYTES - Long.BYTES)
                    .asByteBuffer()));
        }
        return all.cardinality();
    }

    private static BitSet allowedCpus() {
        BitSet cpus = new BitSet();
        try {
            for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
                if (!line.startsWith("Cpus_allowed:")) continue;
                BigInteger mask =
                        new BigInteger(line.split(":", 2)[1].replace(",", "").strip(), 16);
                for (int cpu = 0; cpu < Math.min(mask.bitLength(), MAX_CPUS); cpu++) cpus.set(cpu, mask.testBit(cpu));
            }
        } catch (IOException notLinux) {
            // The empty set stands for unknown.
        }
        return cpus;
    }

    /** Collective. */
    void finish() {
        SignalGuard.call(() -> {
            Mpi.call("MPI_Finalize", "");
            return this;
        });
    }
}
