package org.rondo.benchmarks.matrix;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The dense kernels beside OpenBLAS. The JIT's code differs from run to run, so each case runs in several JVMs, and the
 * one with the median ratio is printed. Arguments, both optional: a pattern for the cases' names, and the number of JVMs.
 *
 * <p>The peer's name says which kernels OpenBLAS ran. A version older than the CPU may choose slow ones, unless
 * {@code OPENBLAS_CORETYPE} names better. This JVM's {@code -XX} options, such as {@code -XX:UseAVX=2}, are passed on.
 */
public final class MatrixComparison {
    private MatrixComparison() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        String pattern = args.length > 0 ? args[0] : "";
        int jvms = args.length > 1 ? Integer.parseInt(args[1]) : 3;
        Map<String, List<String>> linesByCase = new LinkedHashMap<>();
        for (int jvm = 0; jvm < jvms; jvm++) {
            for (String line : measure(pattern)) {
                linesByCase
                        .computeIfAbsent(field(line, 0), _ -> new ArrayList<>())
                        .add(line);
            }
        }
        for (List<String> lines : linesByCase.values()) {
            lines.sort(Comparator.comparingDouble(
                    line -> Double.parseDouble(field(line, 2)) / Double.parseDouble(field(line, 4))));
            System.out.println(lines.get(lines.size() / 2));
        }
    }

    private static String field(String line, int index) {
        return line.split("\t", -1)[index];
    }

    private static List<String> measure(String pattern) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> option.startsWith("-XX:"))
                .forEach(command::add);
        // As in rondo run. Under the default collector, every loop also polls for safepoints.
        if (command.stream().noneMatch(option -> option.matches("-XX:.Use\\w+GC"))) command.add("-XX:+UseParallelGC");
        command.addAll(List.of("--add-modules=jdk.incubator.vector", "--enable-native-access=ALL-UNNAMED"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), OneJvm.class.getName(), pattern));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("OPENBLAS_NUM_THREADS", "1");
        Process jvm = builder.start();
        List<String> lines = jvm.inputReader().lines().toList();
        if (jvm.waitFor() != 0) throw new IllegalStateException("A measuring JVM ended with status " + jvm.exitValue());
        return lines;
    }
}
