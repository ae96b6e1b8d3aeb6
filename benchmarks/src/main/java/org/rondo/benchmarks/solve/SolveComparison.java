package org.rondo.benchmarks.solve;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * An iteration of conjugate gradients on two ranks, beside C on Open MPI in the better of its two ways of copying. Each
 * argument is the side of a Poisson grid or a symmetric Matrix Market file; the default is 100.
 */
public final class SolveComparison {
    private static final List<String> MPIRUN = List.of(
            "mpirun.openmpi", "--allow-run-as-root", "--oversubscribe", "-n", "2", "--mca", "btl", "self,vader");
    private static final List<String> THROUGH_BUFFERS = List.of("--mca", "btl_vader_single_copy_mechanism", "none");

    private SolveComparison() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path peer = Files.createTempFile("solve", "");
        try {
            String source = "benchmarks/src/main/c/solve.c";
            outputOf(List.of("mpicc.openmpi", "-O3", "-march=native", source, "-o", peer.toString(), "-lm"));
            for (String matrix : args.length > 0 ? List.of(args) : List.of("100")) compare(peer, matrix);
        } finally {
            Files.deleteIfExists(peer);
        }
    }

    private static void compare(Path peer, String matrix) throws IOException, InterruptedException {
        boolean poisson = matrix.matches("[0-9]+");
        String name = "solve iteration, "
                + (poisson ? "Poisson " + matrix + "^3" : Path.of(matrix).getFileName());
        Result once = solve(MPIRUN, List.of(peer.toString(), matrix, "1"));
        // About two seconds' worth, so that the JIT's warm-up stays in the slower half.
        String repeats = Integer.toString(Math.clamp((long) (2e9 / (once.ns() * once.iterations())), 3, 10_000));
        List<String> program = List.of(peer.toString(), matrix, repeats);
        double inC = Math.min(
                solve(MPIRUN, program).ns(),
                solve(join(MPIRUN, THROUGH_BUFFERS), program).ns());

        for (String backEnd : List.of("threads", "processes")) {
            String classPath = System.getProperty("java.class.path");
            List<String> rondo = List.of("./rondo", "run", "-n", "2", "--on", backEnd, "-cp", classPath);
            Result plain = solve(rondo, List.of(RepeatedSolve.class.getName(), matrix, repeats));
            if (Math.abs(plain.iterations() - once.iterations()) > 2 + once.iterations() / 20) {
                throw new IllegalStateException("The iterations differ: " + plain + ", but in C " + once);
            }
            print(name + ", " + backEnd, plain.ns(), "C on Open MPI", inC);
            if (backEnd.equals("threads")) continue;
            Result exact = solve(rondo, List.of(RepeatedSolve.class.getName(), matrix, repeats, "exact"));
            print(name + ", exact", exact.ns(), "Rondo, not exact", plain.ns());
        }
    }

    private record Result(int iterations, double ns) {}

    private static Result solve(List<String> launcher, List<String> program) throws IOException, InterruptedException {
        String[] words = outputOf(join(launcher, program)).strip().split(" ", -1);
        if (!(Double.parseDouble(words[1]) < 1e-9)) throw new IllegalStateException(program + " left " + words[1]);
        return new Result(Integer.parseInt(words[0]), Double.parseDouble(words[2]));
    }

    private static void print(String name, double ns, String peerName, double peerNs) {
        System.out.printf(Locale.ROOT, "%s\tus\t%.1f\t%s\t%.1f%n", name, ns / 1e3, peerName, peerNs / 1e3);
    }

    private static List<String> join(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private static String outputOf(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        process.getOutputStream().close();
        String output = String.join("\n", process.inputReader().lines().toList());
        if (process.waitFor() != 0) throw new IllegalStateException(command + " failed:\n" + output);
        return output;
    }
}
