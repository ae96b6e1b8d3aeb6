package org.rondo.linalg.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import org.jspecify.annotations.Nullable;

/** Finds out whether the Vector API can run well in this JVM. */
final class SimdSupport {
    private SimdSupport() {}

    /** Why it cannot, as the end of a sentence; null if it can. */
    static @Nullable String obstacle() {
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
            return "because the JVM was started without --add-modules jdk.incubator.vector.";
        }
        // Where the JIT cannot turn the Vector API into instructions, it is a hundred times slower than plain loops.
        try {
            if (!option("UseCompiler").equals("true") || Integer.parseInt(option("TieredStopAtLevel")) < 4) {
                return "because the optimising compiler is off (-Xint or -XX:TieredStopAtLevel).";
            }
            if (!option("UseFMA").equals("true")) return "because this CPU has no fused multiply-add.";
            if (Integer.parseInt(option("MaxVectorSize")) < 16) return "because this CPU has no 128-bit vectors.";
        } catch (IllegalArgumentException unknownOption) {
            return "because this JVM is not HotSpot with its optimising compiler.";
        }
        return null;
    }

    private static String option(String name) {
        HotSpotDiagnosticMXBean options = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        if (options == null) throw new IllegalArgumentException(name);
        return options.getVMOption(name).getValue();
    }
}
