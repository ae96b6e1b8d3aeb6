package org.rondo.benchmarks.matrix;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.rondo.benchmarks.Commands;

/**
 * The dense kernels beside OpenBLAS. The JIT's code differs from run to run, so each case runs in several JVMs.
 * Arguments, both optional: a pattern for the cases' names, and the number of JVMs.
 *
 * <p>The peer's name says which kernels OpenBLAS ran. A version older than the CPU may choose slow ones, unless
 * {@code OPENBLAS_CORETYPE} names better. This JVM's {@code -XX} options, such as {@code -XX:UseAVX=2}, are passed on.
 */
public final class MatrixComparison {
    private MatrixComparison() {}

    public static void main(String[] args) {
        String pattern = args.length > 0 ? args[0] : "";
        int jvms = args.length > 1 ? Integer.parseInt(args[1]) : 3;
        for (int jvm = 0; jvm < jvms; jvm++) System.out.println(measure(pattern));
    }

    private static String measure(String pattern) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> option.startsWith("-XX:"))
                .forEach(command::add);
        // As in rondo run. Under the default collector, every loop also polls for safepoints.
        if (command.stream().noneMatch(option -> option.matches("-XX:.Use\\w+GC"))) command.add("-XX:+UseParallelGC");
        command.addAll(List.of("--add-modules=jdk.incubator.vector", "--enable-native-access=ALL-UNNAMED"));
        // Rondo's own kernels, as they are once compiled.
        command.addAll(List.of("-Drondo.blas=off", "-Drondo.simd=eager"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), OneJvm.class.getName(), pattern));
        return Commands.outputOf(command, Map.of("OPENBLAS_NUM_THREADS", "1"));
    }
}
