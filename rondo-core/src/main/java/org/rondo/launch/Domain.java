package org.rondo.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rondo.memory.AddressSpace;
import org.rondo.memory.Memory;
import org.rondo.memory.NativeSpans;
import org.rondo.mpi.World;
import org.rondo.nativelib.HugePages;
import org.rondo.shm.ControlBlock;
import org.rondo.shm.HostFile;
import org.rondo.shm.LocalMemory;
import org.rondo.shm.MappedMemory;
import org.rondo.shm.ThreadMemory;
import org.rondo.spi.Topology;
import org.rondo.supervise.StatusBoard;

/**
 * What a rank on MPI has in common with the others on its host.
 *
 * @param lendable the owners of what it allocates
 */
public record Domain(Topology topology, LocalMemory memory, StatusBoard board, List<AddressSpace> lendable) {
    private static final String SHARING_PROPERTY = "rondo.mpi.sharedMemory";

    /** Room for a set of 16,384 CPUs, for a ticket, or for a reason. */
    private static final int FIELD_BYTES = 2048;

    /** In place of the reason why a rank cannot share memory: the user wants it so. */
    private static final String UNWANTED = "-";

    /** Collective. All ranks of a host get its memory, or none does. */
    static Domain meet(World world) {
        Sharing sharing = new Sharing(world);
        ByteBuffer hellos = world.gatherOnHost(entry(
                ByteBuffer.allocate(Integer.BYTES).putInt(world.rank()).array(),
                Cores.allowed().toByteArray(),
                sharing.ticket.getBytes(UTF_8)));
        List<byte[][]> entries = entries(hellos, 3);
        int host = ByteBuffer.wrap(entries.getFirst()[0]).getInt();
        BitSet cpus = new BitSet();
        for (byte[][] entry : entries) cpus.or(BitSet.valueOf(entry[1]));
        Memory mapped = sharing.redeem(new String(entries.getFirst()[2], UTF_8));
        Topology topology =
                survey(world, host, mapped == null ? world.rank() : host, world.hostSize() > Cores.usable(cpus));
        AddressSpace own = new AddressSpace();
        NativeSpans spans = new NativeSpans(own, HugePages::allocate);
        if (mapped == null) {
            ThreadMemory alone = new ThreadMemory(1, StatusBoard.bytes(1, world.size()), spans, false);
            return new Domain(topology, alone.viewOf(0), Backends.boardOf(alone.control()), List.of(own));
        }
        MappedMemory memory = new MappedMemory(mapped, world.hostRank(), spans, topology.hasRemoteRanks());
        return new Domain(topology, memory, Backends.boardOf(memory.control()), List.of(own, memory.space()));
    }

    /** The one step of the start that grows with the job: eight bytes from each rank. */
    private static Topology survey(World world, int host, int domain, boolean crowded) {
        int[] hosts = new int[world.size()];
        int[] domains = new int[world.size()];
        ByteBuffer all = world.gatherInJob(ByteBuffer.allocate(2 * Integer.BYTES)
                .putInt(host)
                .putInt(domain)
                .array());
        for (int rank = 0; rank < hosts.length; rank++) {
            hosts[rank] = all.getInt();
            domains[rank] = all.getInt();
        }
        return new Topology(world.rank(), hosts, domains, crowded);
    }

    /** Cuts off what does not fit a field. */
    private static byte[] entry(byte[]... fields) {
        ByteBuffer entry = ByteBuffer.allocate(fields.length * (Integer.BYTES + FIELD_BYTES));
        for (byte[] field : fields)
            entry.putInt(Math.min(field.length, FIELD_BYTES)).put(Arrays.copyOf(field, FIELD_BYTES));
        return entry.array();
    }

    private static List<byte[][]> entries(ByteBuffer all, int fields) {
        List<byte[][]> entries = new ArrayList<>();
        while (all.hasRemaining()) {
            byte[][] entry = new byte[fields][];
            for (int i = 0; i < fields; i++) {
                entry[i] = new byte[all.getInt()];
                all.get(entry[i]).position(all.position() + FIELD_BYTES - entry[i].length);
            }
            entries.add(entry);
        }
        return entries;
    }

    /** The first rank of a host makes the file, and the others find it by its ticket. */
    private static final class Sharing {
        private final World world;
        private @Nullable HostFile file;
        private String ticket = "";
        private String obstacle;

        Sharing(World world) {
            this.world = world;
            obstacle = world.hostSize() == 1
                            || System.getProperty(SHARING_PROPERTY, "").equals("false")
                    ? UNWANTED
                    : "";
            if (world.hostRank() != 0 || !obstacle.isEmpty()) return;
            try {
                ControlBlock.checkRanks(world.hostSize());
                ControlBlock.checkMemory(world.hostSize());
                file = new HostFile(world.hostSize(), StatusBoard.bytes(world.hostSize(), world.size()), true);
                ticket = file.ticket();
            } catch (IOException | IllegalArgumentException | IllegalStateException cause) {
                obstacle = cause.toString();
            }
        }

        /** Collective on the host. Null unless all its ranks have mapped the file. */
        @Nullable
        Memory redeem(String firstTicket) {
            Memory mapped = null;
            try {
                if (!firstTicket.isEmpty() && obstacle.isEmpty()) mapped = HostFile.redeem(firstTicket);
            } catch (IOException cause) {
                obstacle = cause.toString();
            }
            List<String> obstacles = new ArrayList<>();
            for (byte[][] entry : entries(world.gatherOnHost(entry(obstacle.getBytes(UTF_8))), 1)) {
                if (entry[0].length > 0) obstacles.add(new String(entry[0], UTF_8));
            }
            if (file != null) file.close();
            if (obstacles.isEmpty()) return mapped;
            if (world.hostRank() == 0 && !obstacles.contains(UNWANTED)) {
                ClusterRank.print("Warning: the ranks on the host of rank " + world.rank() + " cannot share memory ("
                        + obstacles.getFirst() + "), so they are slower. -D" + SHARING_PROPERTY
                        + "=false accepts that.");
            }
            return null;
        }
    }
}
