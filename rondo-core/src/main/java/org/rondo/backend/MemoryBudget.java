package org.rondo.backend;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Refuses memory that the machine or container cannot give, before touching it would get a process killed. */
public final class MemoryBudget {
    /** Less is not worth the file reads. */
    public static final long CHECKED_BYTES = 32 << 20;

    /** Left for the JVMs and the rest of the machine. */
    private static final long RESERVE_BYTES = 128 << 20;

    private MemoryBudget() {}

    /** Throws unless {@code needed} more bytes, of a request for {@code requested}, can be had now. */
    public static void check(long requested, long needed) {
        if (requested < CHECKED_BYTES) return;
        long available = availableBytes() - RESERVE_BYTES;
        if (needed > available) throw refusal(requested, "only " + Math.max(0, available) + " more are available");
    }

    public static IllegalStateException refusal(long requested, String reason) {
        return new IllegalStateException("Cannot allocate " + requested + " bytes of memory: " + reason
                + ". Allocate less, free other spans, run fewer ranks on this machine, or raise its memory limit.");
    }

    private static long availableBytes() {
        long kibibytes = number("/proc/meminfo", "MemAvailable:");
        long machine = kibibytes < 0 ? Long.MAX_VALUE : (kibibytes + number("/proc/meminfo", "SwapFree:")) * 1024;
        long version2 = headroom("/sys/fs/cgroup/", "memory.max", "memory.current", "");
        long version1 = headroom("/sys/fs/cgroup/memory/", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_");
        return Math.min(machine, Math.min(version1, version2));
    }

    /** A container's use includes cached files, which the kernel gives up on demand. */
    private static long headroom(String folder, String limitFile, String usageFile, String prefix) {
        long limit = number(folder + limitFile, "");
        if (limit < 0) return Long.MAX_VALUE;
        String statistics = folder + "memory.stat";
        long cached = number(statistics, prefix + "inactive_file ") + number(statistics, prefix + "active_file ");
        return limit - Math.max(0, number(folder + usageFile, "") - cached);
    }

    /** The number after a label in a file of the kernel, or -1 where there is none. */
    private static long number(String file, String label) {
        try {
            for (String line : Files.readAllLines(Path.of(file))) {
                if (line.startsWith(label)) {
                    return Long.parseLong(
                            line.substring(label.length()).replace("kB", "").strip());
                }
            }
            return -1;
        } catch (IOException | NumberFormatException unlimited) {
            return -1;
        }
    }
}
