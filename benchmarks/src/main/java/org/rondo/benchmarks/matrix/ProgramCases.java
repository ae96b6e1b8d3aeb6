package org.rondo.benchmarks.matrix;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.rondo.Rondo;
import org.rondo.Team;
import org.rondo.benchmarks.Commands;
import org.rondo.benchmarks.Figure;
import org.rondo.linalg.DistributedMatrix;
import org.rondo.linalg.DoubleMatrix;
import org.rondo.linalg.FloatMatrix;
import org.rondo.linalg.Vectors;

/** The cases whose yardstick is not OpenBLAS, but Rondo's own product on one thread. */
final class ProgramCases {
    private static final String RING = "distributed matrix product, n = 2048, 2 ranks";
    private static final String ALONE = "Rondo, 1 rank";
    private static final String TRAINING = "training step, layers of 1024, batch of 256";

    private ProgramCases() {}

    static void run(Predicate<String> wanted) throws Throwable {
        if (wanted.test(RING)) Rondo.threads(2).run(ProgramCases::ringProduct);
        if (wanted.test(TRAINING)) training();
    }

    /** In turn: both ranks with all of B, which shows what two cores can give; rank 0 alone; and both round the ring. */
    private static void ringProduct(Team team) {
        Team alone = team.split(team.rank(), 0);
        List<DistributedMatrix> shared = operands(team);
        List<DistributedMatrix> whole = team.rank() == 0 ? operands(alone) : List.of();
        DoubleMatrix wholeB = DoubleMatrix.wrap(randomValues(), 2048, 2048);
        DoubleMatrix ownC = shared.getFirst().local().copy();
        List<Figure> together = new ArrayList<>();
        List<Figure> silent = new ArrayList<>();
        for (int round = 0; round < 15; round++) {
            double withoutRing =
                    micros(team, () -> ownC.setProduct(shared.get(1).local(), wholeB));
            double single = team.rank() == 0 ? micros(alone, () -> multiply(whole)) : 0;
            together.add(new Figure(RING, "us", micros(team, () -> multiply(shared)), ALONE, single));
            silent.add(new Figure(RING + ", B on both", "us", withoutRing, ALONE, single));
        }
        DoubleMatrix gathered = DoubleMatrix.zeros(2048, 2048);
        shared.getFirst().gather(gathered, 0);
        if (team.rank() != 0) return;
        gathered.addScaled(-1, whole.getFirst().local());
        if (!(Vectors.normMax(gathered.toArray()) < 1e-9)) throw new AssertionError("The products differ");
        Figure.median(together).print();
        Figure.median(silent).print();
    }

    private static List<DistributedMatrix> operands(Team team) {
        DistributedMatrix a = DistributedMatrix.zeros(team, 2048, 2048);
        a.scatter(DoubleMatrix.wrap(randomValues(), 2048, 2048), 0);
        return List.of(a.copy(), a, a.copy());
    }

    private static double[] randomValues() {
        return new SplittableRandom(1).doubles(2048 * 2048).toArray();
    }

    private static void multiply(List<DistributedMatrix> operands) {
        operands.get(0).setProduct(operands.get(1), operands.get(2));
    }

    private static double micros(Team team, Runnable work) {
        team.barrier();
        long start = System.nanoTime();
        work.run();
        team.barrier();
        return (double) (System.nanoTime() - start) / 1e3;
    }

    /** Runs the example itself on one rank. Its yardstick is as many multiplications at the rate of the float product. */
    private static void training() throws Throwable {
        String command = "./rondo run -n 1 examples/Train.java --hidden 1024,1024,1024 --batch 256 --epochs 7";
        List<String> lines =
                Commands.outputOf(List.of(command.split(" ", -1))).lines().toList();
        if (secondWord(lines.getLast()) < 0.9) throw new AssertionError("Train printed " + lines);
        double first = 65 * 1024;
        double connections = first + 2 * 1025 * 1024 + 1025 * 10;
        double stepNs = 256 * connections / secondWord(lines.get(lines.size() - 2)) * 1e3;
        // Each connection is multiplied forward, backward and in the update; those of the first layer not backward.
        double multiplications = 256 * (3 * connections - first);

        int n = 1024;
        FloatMatrix a = FloatMatrix.zeros(n, n);
        a.fill(0.7f);
        FloatMatrix b = a.copy();
        FloatMatrix c = a.copy();
        double productNs = Race.alone(() -> c.setProduct(a, b));
        Race.print(TRAINING, stepNs, "Rondo's float product", productNs * multiplications / n / n / n);
    }

    private static double secondWord(String line) {
        return Double.parseDouble(line.split(" ", -1)[1]);
    }
}
