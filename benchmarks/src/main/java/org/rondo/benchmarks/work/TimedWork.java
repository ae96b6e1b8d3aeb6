package org.rondo.benchmarks.work;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.rondo.Codec;
import org.rondo.Op;
import org.rondo.Partition;
import org.rondo.Rondo;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.work.Shuffle;
import org.rondo.work.Tasks;

/** Rondo's side of each case. It times a fresh JVM's first call and the use of its result, and prints a checksum beside. */
public final class TimedWork {
    private static final int UNEVEN_TASKS = 400;

    private static final int EMPTY_TASKS = 100_000;
    private static final int PARTICLES = 1_000_000;
    private static final int STEPS = 20;
    private static final int RECORDS = 10_000_000;
    private static final int KEYS = 1_000_000;

    record Particle(long id, double x, double y, double mass) {}

    record Entry(long key, long value) {}

    private TimedWork() {}

    public static void main(String[] args) {
        Rondo.run(team -> {
            LongSupplier work = prepare(team, args[0]);
            // Neither side pays for the garbage of its set-up.
            System.gc();
            team.barrier();
            long start = System.nanoTime();
            long checksum = team.allReduce(work.getAsLong(), Op.SUM);
            if (team.rank() == 0) System.out.println((double) (System.nanoTime() - start) / 1e9 + " " + checksum);
        });
    }

    private static LongSupplier prepare(Team team, String name) {
        if (name.equals("empty")) return () -> empty(team);
        if (name.equals("uneven")) {
            Burner.burn(0);
            return () -> uneven(team);
        }
        if (name.startsWith("route") || name.startsWith("by-hand")) {
            List<Particle> particles = particles(team);
            Codec<Particle> codec = Codec.record(Particle.class);
            return () -> {
                long sum = 0;
                for (int step = 0; step < (name.endsWith("-steps") ? STEPS : 1); step++) {
                    sum += use(
                            name.startsWith("by-hand")
                                    ? routeByHand(team, particles)
                                    : Shuffle.route(
                                            team, particles, particle -> ownerOf(particle, team.size()), codec));
                }
                return sum;
            };
        }
        List<Entry> entries = entries(team);
        return name.equals("sort") ? () -> sort(team, entries) : () -> reduce(team, entries);
    }

    private static long empty(Team team) {
        long sum = 0;
        for (int result : Tasks.of(team, Codec.of(Integer.class)).map(EMPTY_TASKS, index -> index)) sum += result;
        return sum;
    }

    /** Tasks of 10 ms on average and up to about 60. Returns the nanoseconds that they took on this rank. */
    private static long uneven(Team team) {
        AtomicLong busy = new AtomicLong();
        Tasks.of(team, Codec.of(Integer.class)).map(UNEVEN_TASKS, index -> {
            busy.addAndGet(Burner.burn(nanosOf(index)));
            return index;
        });
        return busy.get();
    }

    private static long nanosOf(int task) {
        return (long) (new SplittableRandom(task).nextExponential() * 10e6);
    }

    private static List<Particle> particles(Team team) {
        Partition owners = Partition.even(PARTICLES, team.size());
        SplittableRandom random = new SplittableRandom(team.rank());
        List<Particle> particles = new ArrayList<>();
        for (long id = owners.start(team.rank()); id < owners.end(team.rank()); id++)
            particles.add(new Particle(id, random.nextDouble(), random.nextDouble(), 1 + random.nextDouble()));
        return particles;
    }

    private static int ownerOf(Particle particle, int ranks) {
        return (int) (particle.x * ranks);
    }

    private static long use(List<Particle> particles) {
        long sum = 0;
        for (Particle particle : particles) sum = 31 * sum + particle.id + (long) (1e6 * particle.y * particle.mass);
        return sum;
    }

    /** Gives the same list. Like the library, it packs only those that leave. */
    private static List<Particle> routeByHand(Team team, List<Particle> particles) {
        int ranks = team.size();
        int rank = team.rank();
        long[] counts = new long[ranks];
        for (Particle particle : particles) counts[ownerOf(particle, ranks)] += 4;
        List<Particle> staying = new ArrayList<>((int) counts[rank] / 4);
        counts[rank] = 0;
        Partition sent = Partition.of(counts);
        int[] next = new int[ranks];
        for (int to = 0; to < ranks; to++) next[to] = (int) sent.start(to);
        double[] packed = new double[(int) sent.total()];
        for (Particle particle : particles) {
            int to = ownerOf(particle, ranks);
            if (to == rank) {
                staying.add(particle);
                continue;
            }
            packed[next[to]++] = (double) particle.id;
            packed[next[to]++] = particle.x;
            packed[next[to]++] = particle.y;
            packed[next[to]++] = particle.mass;
        }
        long[] incoming = new long[ranks];
        team.allToAll(Span.of(counts), Span.of(incoming));
        Partition received = Partition.of(incoming);
        double[] words = new double[(int) received.total()];
        team.allToAll(Span.of(packed), sent, Span.of(words), received);
        List<Particle> result = new ArrayList<>(staying.size() + words.length / 4);
        for (int from = 0; from < ranks; from++) {
            if (from == rank) result.addAll(staying);
            for (int at = (int) received.start(from), end = (int) received.end(from); at < end; at += 4)
                result.add(new Particle((long) words[at], words[at + 1], words[at + 2], words[at + 3]));
        }
        return result;
    }

    /** Those of {@code SparkPeer}. */
    private static List<Entry> entries(Team team) {
        Partition owners = Partition.even(RECORDS, team.size());
        List<Entry> entries = new ArrayList<>();
        for (long index = owners.start(team.rank()); index < owners.end(team.rank()); index++)
            entries.add(new Entry(new SplittableRandom(index).nextLong(1L << 40), index));
        return entries;
    }

    private static long sort(Team team, List<Entry> entries) {
        long sum = 0;
        long last = 0;
        for (Entry entry :
                Shuffle.sort(team, entries, Comparator.comparingLong(Entry::key), Codec.record(Entry.class))) {
            if (entry.key < last) throw new IllegalStateException("Not sorted");
            last = entry.key;
            sum += entry.key ^ entry.value;
        }
        return sum;
    }

    private static long reduce(Team team, List<Entry> entries) {
        Map<Long, Long> own = new HashMap<>();
        for (Entry entry : entries) own.merge(entry.key % KEYS, entry.value, Long::sum);
        Codec<Long> longs = Codec.of(Long.class);
        long sum = 0;
        for (Map.Entry<Long, Long> total :
                Shuffle.reduceByKey(team, own, longs, longs, Long::sum).entrySet())
            sum += total.getKey() ^ total.getValue();
        return sum;
    }
}
