package org.rondo.benchmarks.jobs;

import static org.rondo.benchmarks.Commands.compile;
import static org.rondo.benchmarks.Commands.join;
import static org.rondo.benchmarks.Commands.outputOf;
import static org.rondo.benchmarks.Commands.rondo;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.rondo.benchmarks.Figure;

/** Times jobs of two ranks with no option but the back end. Each argument names a matrix file to solve as well. */
public final class JobsComparison {
    private static final int ROUNDS = 5;
    private static final List<String> BACK_ENDS = List.of("processes", "threads", "mpi");
    private static final List<String> MPIRUN =
            List.of("mpirun.openmpi", "--allow-run-as-root", "--oversubscribe", "-n", "2");

    /** @param result the first number that the job printed */
    private record Run(double seconds, double result) {}

    private JobsComparison() {}

    public static void main(String[] args) {
        String solve = compile("mpicc.openmpi", "solve", "-O3", "-march=native", "-lm");
        String jobs = compile("mpicc.openmpi", "jobs", "-O3", "-march=native", "-lm");
        compare("hello", List.of("Hello.java"), List.of(jobs, "Hello"), 0);
        for (String side : List.of("50", "100")) {
            compare("conjugate gradients, " + side + "^3", List.of("Cg.java", side), List.of(solve, side, "1"), 0.02);
        }
        for (String file : args) {
            compare(
                    "conjugate gradients, " + Path.of(file).getFileName(),
                    List.of("Cg.java", file),
                    List.of(solve, file, "1"),
                    0.05);
        }
        compare("stencil", List.of("Stencil.java"), List.of(jobs, "Stencil"), 1e-9);
        compare("k-means", List.of("KMeans.java"), List.of(jobs, "KMeans"), 1e-6);
        compare("small messages", List.of("Chatter.java"), List.of(jobs, "Chatter"), 0);
        // Linked only now, so that the others do not pay for loading OpenBLAS.
        String withBlas = compile("mpicc.openmpi", "jobs", "-O3", "-march=native", "-lm", "-DBLAS", "-lopenblas");
        compare("matrix product", List.of("Product.java"), List.of(withBlas, "Product"), 0);
    }

    /** The contenders take turns, after one round that fills the caches. */
    private static void compare(String name, List<String> java, List<String> c, double tolerance) {
        List<String> program = join(
                List.of("benchmarks/programs/jobs/" + java.getFirst()),
                java.stream().skip(1).toArray());
        for (int round = 0; round <= ROUNDS; round++) {
            Run peer = run(join(MPIRUN, c.toArray()));
            for (String backEnd : BACK_ENDS) {
                List<String> launcher = backEnd.equals("mpi")
                        ? join(rondo(2, backEnd), "--mpiexec", "mpiexec.openmpi")
                        : rondo(2, backEnd);
                Run ours = run(join(launcher, program.toArray()));
                if (!(Math.abs(ours.result - peer.result) <= tolerance * Math.abs(peer.result))) {
                    throw new IllegalStateException(
                            name + " gives " + ours.result + " on " + backEnd + ", but " + peer.result + " in C");
                }
                if (round > 0)
                    new Figure(name + ", " + backEnd, "s", ours.seconds, "C on Open MPI", peer.seconds).print();
            }
        }
    }

    private static Run run(List<String> command) {
        long start = System.nanoTime();
        String output = outputOf(command, Map.of("OPENBLAS_NUM_THREADS", "1"));
        return new Run((double) (System.nanoTime() - start) / 1e9, Double.parseDouble(output.split(" ", 2)[0]));
    }
}
