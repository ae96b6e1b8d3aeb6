package org.rondo.launch;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;

/** Counts the cores of the ranks on a host. A launcher may bind each to its own, so what one JVM sees says little. */
final class Cores {
    private Cores() {}

    /** The CPUs that this process may use; none if the system does not tell. */
    static BitSet allowed() {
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

    /** From the union of what all ranks are {@link #allowed}. */
    static int usable(BitSet ofAllRanks) {
        int available = Runtime.getRuntime().availableProcessors();
        // They differ under a container's quota, and on a system that does not tell.
        return available == allowed().cardinality() ? ofAllRanks.cardinality() : available;
    }
}
