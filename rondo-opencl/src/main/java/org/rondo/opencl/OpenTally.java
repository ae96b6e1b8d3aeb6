package org.rondo.opencl;

import java.util.Locale;

/**
 * Counts what this JVM has open, and warns when that suggests a leak, and again at each doubling. The heap hardly grows
 * with such a leak, so nothing else would say why the machine runs out of memory.
 */
final class OpenTally {
    static final OpenTally CONTEXTS = new OpenTally("OpenCL contexts", 1, 256);
    static final OpenTally PROGRAMS = new OpenTally("OpenCL programs", 1, 1024);
    static final OpenTally BUFFERS = new OpenTally("OpenCL buffers", 1, 16_384);

    private final String what;
    private final long unit;
    private long warnAt;
    private long open;

    private OpenTally(String what, long unit, long warnAt) {
        this.what = what;
        this.unit = unit;
        this.warnAt = warnAt;
    }

    /** A tally of the bytes of buffers on a device with so much memory. */
    static OpenTally ofBytes(long memoryBytes) {
        return new OpenTally("MiB of OpenCL buffers", 1 << 20, Math.max(1, memoryBytes / 2));
    }

    synchronized void add(long amount) {
        open += amount;
        if (open < warnAt) return;
        warnAt = 2 * open;
        System.err.println(String.format(
                Locale.ROOT,
                "Warning: %,d %s are open. Close those that are no longer needed: garbage collection does not free them.",
                open / unit,
                what));
    }

    synchronized void remove(long amount) {
        open -= amount;
    }
}
