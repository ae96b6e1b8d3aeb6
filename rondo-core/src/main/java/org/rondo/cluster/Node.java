package org.rondo.cluster;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rondo.cluster.Abi.Constant;
import org.rondo.memory.Memory;
import org.rondo.shared.NodeFile;
import org.rondo.shared.NodeMemory;

/**
 * The ranks on this machine.
 *
 * @param first the lowest of them
 * @param crowded whether they outnumber the cores that they may use
 * @param memory null if they share none
 */
record Node(int first, int size, boolean crowded, @Nullable NodeMemory memory) {
    private static final String SHARING_PROPERTY = "rondo.mpi.sharedMemory";

    /** Room for a set of 16,384 CPUs, or for a ticket. */
    private static final int MAX_ENTRY_BYTES = 2048;

    /** In place of the reason why a rank cannot share memory: the user wants it so. */
    private static final String UNWANTED = "-";

    /** Collective over {@code comm}, which holds these ranks in ascending order. */
    static Node meet(long comm, int size, int rank) {
        Meeting meeting = new Meeting(comm, size);
        int[] ranks = meeting.texts(Integer.toString(rank)).stream()
                .mapToInt(Integer::parseInt)
                .toArray();
        boolean crowded = size > cores(meeting);
        return new Node(ranks[0], size, crowded, size == 1 ? null : share(meeting, ranks, rank));
    }

    /** A launcher may bind each rank to a core of its own, so what one JVM sees says little. */
    private static int cores(Meeting meeting) {
        BitSet own = allowedCpus();
        BitSet all = new BitSet();
        for (byte[] cpus : meeting.allGather(own.toByteArray())) all.or(BitSet.valueOf(cpus));
        int available = Runtime.getRuntime().availableProcessors();
        // They differ under a container's quota, and on a system that does not tell.
        return available == own.cardinality() ? all.cardinality() : available;
    }

    private static BitSet allowedCpus() {
        BitSet cpus = new BitSet();
        try {
            for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
                if (!line.startsWith("Cpus_allowed:")) continue;
                BigInteger mask =
                        new BigInteger(line.split(":", 2)[1].replace(",", "").strip(), 16);
                for (int cpu = 0; cpu < mask.bitLength(); cpu++) cpus.set(cpu, mask.testBit(cpu));
            }
        } catch (IOException notLinux) {
            // The empty set stands for unknown.
        }
        return cpus;
    }

    /** All ranks get the memory, or none does. */
    private static @Nullable NodeMemory share(Meeting meeting, int[] ranks, int rank) {
        String obstacle = System.getProperty(SHARING_PROPERTY, "").equals("false") ? UNWANTED : "";
        NodeFile made = null;
        Memory mapped = null;
        try {
            if (rank == ranks[0] && obstacle.isEmpty()) made = new NodeFile(ranks.length);
        } catch (IOException cause) {
            obstacle = cause.toString();
        }
        String ticket = meeting.texts(made == null ? "" : made.ticket()).getFirst();
        try {
            if (!ticket.isEmpty() && obstacle.isEmpty()) mapped = NodeFile.map(ticket);
        } catch (IOException cause) {
            obstacle = cause.toString();
        }
        List<String> obstacles =
                meeting.texts(obstacle).stream().filter(text -> !text.isEmpty()).toList();
        if (made != null) made.close();
        if (obstacles.isEmpty() && mapped != null) return new NodeMemory(mapped, ranks, rank);
        if (rank == ranks[0] && !obstacles.contains(UNWANTED)) {
            ClusterWatch.print("Warning: the ranks on the host of rank " + rank + " cannot share memory ("
                    + obstacles.getFirst() + "), so their collectives are slower. -D" + SHARING_PROPERTY
                    + "=false accepts that.");
        }
        return null;
    }

    private record Meeting(long comm, int size) {
        List<String> texts(String own) {
            return allGather(own.getBytes(UTF_8)).stream()
                    .map(bytes -> new String(bytes, UTF_8))
                    .toList();
        }

        /** Cuts off what does not fit an entry. */
        List<byte[]> allGather(byte[] own) {
            int stride = Integer.BYTES + MAX_ENTRY_BYTES;
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment sent = arena.allocate(stride, Integer.BYTES);
                MemorySegment all = arena.allocate((long) size * stride, Integer.BYTES);
                int length = Math.min(own.length, MAX_ENTRY_BYTES);
                sent.set(JAVA_INT, 0, length);
                MemorySegment.copy(own, 0, sent, JAVA_BYTE, Integer.BYTES, length);
                long bytes = Mpi.constant(Constant.BYTE);
                Mpi.call("MPI_Allgather", sent.address(), stride, bytes, all.address(), stride, bytes, comm);
                List<byte[]> entries = new ArrayList<>();
                for (long at = 0; at < all.byteSize(); at += stride) {
                    entries.add(all.asSlice(at + Integer.BYTES, all.get(JAVA_INT, at))
                            .toArray(JAVA_BYTE));
                }
                return entries;
            }
        }
    }
}
