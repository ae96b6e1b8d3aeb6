package org.rondo.launch;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a job of threads simulates.
 *
 * @param hosts the ranks of each; empty if that is not said
 * @param seed that of the first schedule
 * @param schedules how many seeds to explore; 0 if that is not said
 * @param followsSettings whether the system properties say the rest
 */
public record Simulation(List<Integer> hosts, @Nullable Long seed, int schedules, boolean followsSettings) {
    public static final Simulation NONE = new Simulation(List.of(), null, 0, true);

    /** For a library's own job, whose program must run exactly once. */
    public static final Simulation NEVER = new Simulation(List.of(), null, 0, false);

    public Simulation onHosts(int ranks, int... ranksPerHost) {
        List<Integer> sizes = new ArrayList<>();
        long total = 0;
        for (int size : ranksPerHost) {
            if (size < 1) throw new IllegalArgumentException("A host needs at least one rank, not " + size);
            sizes.add(size);
            total += size;
        }
        if (total != ranks)
            throw new IllegalArgumentException("The hosts have " + total + " ranks in all, but the job has " + ranks);
        return new Simulation(List.copyOf(sizes), seed, schedules, followsSettings);
    }

    public Simulation from(long first) {
        return new Simulation(hosts, first, schedules, followsSettings);
    }

    public Simulation exploring(int count) {
        if (count < 1) throw new IllegalArgumentException("There must be at least 1 schedule to explore, not " + count);
        return new Simulation(hosts, seed, count, followsSettings);
    }

    /** Takes what is not said from the system properties. A job with a seed of its own is not made to explore. */
    public Simulation orSettings(int ranks) {
        if (!followsSettings) return this;
        return new Simulation(
                hosts.isEmpty() ? fill(Settings.simulatedHosts(), ranks) : hosts,
                seed != null ? seed : Settings.seed(),
                schedules > 0 || seed != null ? schedules : Settings.schedules(),
                false);
    }

    /** One setting serves jobs of any size: the hosts are filled in turn, again and again. */
    private static List<Integer> fill(List<Integer> pattern, int ranks) {
        List<Integer> sizes = new ArrayList<>();
        for (int left = pattern.isEmpty() ? 0 : ranks; left > 0; left -= sizes.getLast())
            sizes.add(Math.min(left, pattern.get(sizes.size() % pattern.size())));
        return sizes;
    }

    public boolean isSeeded() {
        return seed != null || schedules > 0;
    }

    public long firstSeed() {
        return seed == null ? 1 : seed;
    }

    /** The Java expression for such a job. */
    String toJava(int ranks, boolean strict, long chosenSeed) {
        String layout = hosts.stream().map(String::valueOf).collect(Collectors.joining(", ", ".hosts(", ")"));
        return "Rondo.threads(" + ranks + ")" + (hosts.isEmpty() ? "" : layout) + (strict ? ".strict()" : "") + ".seed("
                + chosenSeed + (chosenSeed == (int) chosenSeed ? ")" : "L)");
    }
}
