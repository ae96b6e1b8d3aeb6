import org.rondo.*;
import org.rondo.work.*;

/// Sweeps the Ising model of a magnet through its critical temperature of 2.27. Kill it and start it again, on any number
/// of ranks: it runs only what its journal lacks, and prints the same table.
///
///     rondo run -n 4 examples/Sweep.java [SWEEPS]
void main(String[] args) {
    int sweeps = args.length > 0 ? Integer.parseInt(args[0]) : 2000;
    if (sweeps < 1) throw new IllegalArgumentException("There must be at least 1 sweep, not " + sweeps);
    RandomStreams streams = RandomStreams.of(1);
    Rondo.run(team -> {
        // A journal does not know what its tasks do, so its name has the parameter.
        List<Point> points = Tasks.of(team, Codec.record(Point.class))
                .journal(Path.of("sweep-" + sweeps + ".journal"))
                .map(TEMPERATURES, index -> simulate(1.5 + 0.1 * index, sweeps, streams.get(index)));
        for (Point point : points)
            System.out.printf(Locale.ROOT, "T %.1f  magnetisation %.4f%n", point.temperature(), point.magnetisation());
    });
}

static final int TEMPERATURES = 16;
static final int SIDE = 32;

record Point(double temperature, double magnetisation) {}

/// The Metropolis method, on a square whose edges wrap. It measures after as many sweeps again.
Point simulate(double temperature, int sweeps, RandomGenerator random) {
    int[][] spins = new int[SIDE][SIDE];
    for (int[] row : spins) Arrays.fill(row, 1);
    long total = SIDE * SIDE;
    double sum = 0;
    for (int sweep = -sweeps; sweep < sweeps; sweep++) {
        for (int trial = 0; trial < SIDE * SIDE; trial++) {
            int i = random.nextInt(SIDE);
            int j = random.nextInt(SIDE);
            int around = spins[(i + 1) % SIDE][j] + spins[(i + SIDE - 1) % SIDE][j]
                    + spins[i][(j + 1) % SIDE] + spins[i][(j + SIDE - 1) % SIDE];
            if (2 * spins[i][j] * around > temperature * random.nextExponential()) continue;
            spins[i][j] = -spins[i][j];
            total += 2L * spins[i][j];
        }
        if (sweep >= 0) sum += (double) Math.abs(total);
    }
    return new Point(temperature, sum / sweeps / (SIDE * SIDE));
}
