package org.rondo.opencl;

import java.util.BitSet;

/**
 * A number that no other open context has, which keeps its programs distinct from theirs.
 *
 * <p>PoCL shares a kernel's loaded code between contexts, and miscounts its users when they run it at once, some with
 * an offset and some without; it then aborts the process. Ranks that are threads do just that. A macro in the options
 * makes the programs differ. The lowest free number is taken, so that the next run finds them in PoCL's cache.
 */
final class PoclLane implements Context.Resource {
    private static final BitSet TAKEN = new BitSet();

    private final int number;

    PoclLane() {
        synchronized (TAKEN) {
            number = TAKEN.nextClearBit(0);
            TAKEN.set(number);
        }
    }

    static boolean isNeededOn(Device device) {
        return device.platform().equals("Portable Computing Language");
    }

    String option() {
        return "-DRONDO_LANE=" + number;
    }

    @Override
    public void release() {
        synchronized (TAKEN) {
            TAKEN.clear(number);
        }
    }
}
