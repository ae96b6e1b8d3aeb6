package org.rondo.cli.rank;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * Pins the calling thread, and the threads that it goes on to start, to a rank's share of the cores. The JVM's own
 * compiler and collector threads stay free to use any core.
 */
final class Affinity {
    private static final int MAX_CPUS = 8192;

    private record Cpu(int number, int core) {}

    private Affinity() {}

    static void bind(int rank, int ranks) throws Throwable {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment mask = arena.allocate(JAVA_LONG, MAX_CPUS / Long.SIZE);
            call("sched_getaffinity", mask);
            // Hardware threads of one core have numbers far apart, but belong in one share.
            List<Integer> cpus = BitSet.valueOf(mask.toArray(JAVA_LONG)).stream()
                    .mapToObj(cpu -> new Cpu(cpu, coreOf(cpu)))
                    .sorted(Comparator.comparingInt(Cpu::core))
                    .map(Cpu::number)
                    .toList();
            BitSet chosen = new BitSet();
            share(cpus, rank, ranks).forEach(chosen::set);
            long[] words = chosen.toLongArray();
            MemorySegment.copy(words, 0, mask.fill((byte) 0), JAVA_LONG, 0, words.length);
            call("sched_setaffinity", mask);
        }
    }

    /** An even run of {@code cpus}, or one of them if there are too few to go round. */
    static List<Integer> share(List<Integer> cpus, int rank, int ranks) {
        int start = rank * cpus.size() / ranks;
        return cpus.subList(start, Math.max(start + 1, (rank + 1) * cpus.size() / ranks));
    }

    /** The lowest number among the hardware threads of this one's core. */
    private static int coreOf(int cpu) {
        try {
            Path siblings = Path.of("/sys/devices/system/cpu/cpu" + cpu, "topology/thread_siblings_list");
            return Integer.parseInt(Files.readString(siblings).split("\\D", 2)[0]);
        } catch (IOException _) {
            return cpu;
        }
    }

    @SuppressWarnings("restricted")
    private static void call(String name, MemorySegment mask) throws Throwable {
        Linker linker = Linker.nativeLinker();
        MethodHandle function = linker.downcallHandle(
                linker.defaultLookup().findOrThrow(name),
                FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_LONG, ADDRESS));
        if ((int) function.invokeExact(0, mask.byteSize(), mask) != 0) {
            throw new IllegalStateException("The system refused " + name + ". Run without --bind.");
        }
    }
}
