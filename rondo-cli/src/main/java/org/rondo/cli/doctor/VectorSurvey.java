package org.rondo.cli.doctor;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.module.ModuleFinder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Finds the vectors that this JVM compiles to, and whether the CPU has wider ones. */
final class VectorSurvey {
    private static final String SUBJECT = "Vectors";
    private static final String FULL_JDK =
            "Set RONDO_JAVA_HOME to a full OpenJDK, and pass no -XX option that turns vectors off.";
    private static final Pattern AVX_512 = Pattern.compile("\\bavx512f\\b");

    private VectorSurvey() {}

    static Finding examine() {
        if (ModuleFinder.ofSystem().find("jdk.incubator.vector").isEmpty()) {
            return Finding.lacking(SUBJECT, "this JDK has no Vector API", FULL_JDK);
        }
        return judge(
                Byte.SIZE * Integer.parseInt(vmOption("MaxVectorSize", "0")),
                Boolean.parseBoolean(vmOption("UseFMA", "false")),
                Integer.parseInt(vmOption("UseAVX", "0")),
                cpuInfo());
    }

    static Finding judge(int bits, boolean fused, int avxLevel, String cpuInfo) {
        if (bits < 128) return Finding.lacking(SUBJECT, "this JVM does not compile to SIMD instructions", FULL_JDK);
        String fact = bits + " bits, " + (fused ? "with" : "without") + " fused multiply-add";
        // HotSpot leaves AVX-512 off on the first Skylake servers, where it lowers the clock.
        if (avxLevel < 3 && AVX_512.matcher(cpuInfo).find()) {
            return Finding.lacking(
                    SUBJECT,
                    fact + ", though the CPU has 512",
                    "For faster matrix products, give rondo run the option -J-XX:UseAVX=3.");
        }
        return Finding.good(SUBJECT, fact);
    }

    private static String vmOption(String name, String otherwise) {
        try {
            return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                    .getVMOption(name)
                    .getValue();
        } catch (IllegalArgumentException _) {
            return otherwise;
        }
    }

    /** Empty on a system other than Linux. */
    private static String cpuInfo() {
        try {
            return Files.readString(Path.of("/proc/cpuinfo"), StandardCharsets.ISO_8859_1);
        } catch (IOException _) {
            return "";
        }
    }
}
