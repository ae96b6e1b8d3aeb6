package org.rondo.benchmarks.solve;

import static org.rondo.benchmarks.Commands.compile;
import static org.rondo.benchmarks.Commands.join;
import static org.rondo.benchmarks.Commands.outputOf;

import java.nio.file.Path;
import java.util.List;
import org.rondo.benchmarks.Figure;

/**
 * An iteration of conjugate gradients on two ranks, beside C on Open MPI in the better of its two ways of copying. Each
 * argument is the side of a Poisson grid or a symmetric Matrix Market file; the default is 100.
 */
public final class SolveComparison {
    private static final List<String> MPIRUN = List.of(
            "mpirun.openmpi", "--allow-run-as-root", "--oversubscribe", "-n", "2", "--mca", "btl", "self,vader");
    private static final List<String> THROUGH_BUFFERS = List.of("--mca", "btl_vader_single_copy_mechanism", "none");

    private SolveComparison() {}

    public static void main(String[] args) {
        String peer = compile("mpicc.openmpi", "solve", "-O3", "-march=native", "-lm");
        for (String matrix : args.length > 0 ? List.of(args) : List.of("100")) compare(peer, matrix);
    }

    private static void compare(String peer, String matrix) {
        boolean poisson = matrix.matches("[0-9]+");
        String name = "solve iteration, "
                + (poisson ? "Poisson " + matrix + "^3" : Path.of(matrix).getFileName());
        Result once = solve(MPIRUN, List.of(peer, matrix, "1"));
        // About two seconds' worth, so that the JIT's warm-up stays in the slower half.
        String repeats = Integer.toString(Math.clamp((long) (2e9 / (once.ns() * once.iterations())), 3, 10_000));
        List<String> program = List.of(peer, matrix, repeats);
        double inC = Math.min(
                solve(MPIRUN, program).ns(),
                solve(join(MPIRUN, THROUGH_BUFFERS.toArray()), program).ns());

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

    private static Result solve(List<String> launcher, List<String> program) {
        String[] words = outputOf(join(launcher, program.toArray())).strip().split(" ", -1);
        if (!(Double.parseDouble(words[1]) < 1e-9)) throw new IllegalStateException(program + " left " + words[1]);
        return new Result(Integer.parseInt(words[0]), Double.parseDouble(words[2]));
    }

    private static void print(String name, double ns, String peerName, double peerNs) {
        new Figure(name, "us", ns / 1e3, peerName, peerNs / 1e3).print();
    }
}
