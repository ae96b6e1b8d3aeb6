import org.rondo.*;
import org.rondo.work.*;

/// Lets a dense cloud of particles spread between two walls. Each rank owns a strip of cells, a particle moves to the
/// owner of its cell, and the strips follow the load. The result is the same on any number of ranks.
///
///     rondo run -n 4 examples/Particles.java [PARTICLES]
void main(String[] args) {
    long count = args.length > 0 ? Long.parseLong(args[0]) : 100_000;
    if (count < 1) throw new IllegalArgumentException("There must be at least 1 particle, not " + count);
    Codec<Particle> codec = Codec.record(Particle.class);
    RandomStreams streams = RandomStreams.of(1);
    Rondo.run(team -> {
        Partition ids = Partition.even(count, team.size());
        List<Particle> particles = LongStream.range(ids.start(team.rank()), ids.end(team.rank()))
                .mapToObj(id -> Particle.draw(streams.get(id)))
                .toList();
        for (int step = 0; step < STEPS; step++) {
            List<Particle> moved = particles.stream().map(Particle::moved).toList();
            Partition strips = Partition.weighted(countByCell(team, moved), team.size());
            particles = Shuffle.route(team, moved, particle -> strips.owner(particle.cell()), codec);
        }
        int most = team.allReduce(particles.size(), Op.MAX);
        double sum = team.exactSum(Span.of(particles.stream().mapToDouble(Particle::x).toArray()));
        if (team.rank() != 0) return;
        IO.println("The fullest rank holds " + most + " of " + count + " particles");
        IO.println("After " + STEPS + " steps their centre is at " + sum / (double) count);
    });
}

static final int STEPS = 30;
static final int CELLS = 1000;

/// The walls are at 0 and 1.
record Particle(double x, double speed) {
    static Particle draw(RandomGenerator random) {
        return new Particle(random.nextDouble(0.1), random.nextDouble(-0.02, 0.02));
    }

    Particle moved() {
        return x + speed < 0 || x + speed >= 1 ? new Particle(x, -speed) : new Particle(x + speed, speed);
    }

    int cell() {
        return (int) (x * CELLS);
    }
}

double[] countByCell(Team team, List<Particle> particles) {
    double[] counts = new double[CELLS];
    for (Particle particle : particles) counts[particle.cell()]++;
    team.allReduce(Span.of(counts), Span.of(counts), Op.SUM);
    return counts;
}
