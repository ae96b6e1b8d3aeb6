package org.rondo.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.rondo.launch.Settings;
import picocli.CommandLine.Option;

/** The options that have a job of threads simulate a cluster. */
final class SimulationOptions {
    private static final Pattern SEEDING = Pattern.compile("--(seed|explore)(=.*)?");
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w@%+=:,./-]+");

    @Option(
            names = "--simulate-hosts",
            paramLabel = "RANKS",
            split = ",",
            order = 16,
            description = "Run on threads that behave as hosts with so many ranks each, such as 3,6,5.")
    List<Integer> hosts = new ArrayList<>();

    @Option(
            names = "--seed",
            paramLabel = "N",
            order = 17,
            description = "Run on threads, and make every choice of timing from a seed.")
    @Nullable
    Long seed;

    @Option(
            names = "--explore",
            paramLabel = "N",
            order = 18,
            description = "Run the program under so many seeds, until one fails.")
    @Nullable
    Integer schedules;

    /**
     * Gives a job its back end, its ranks and its settings.
     *
     * @param options the words of the command between {@code run} and the program
     * @param program the program and its arguments
     */
    void applyTo(JobOptions job, List<String> options, List<String> program) {
        if (job.chosenBackEnd != null && job.chosenBackEnd != JobOptions.BackEnd.THREADS)
            throw new UsageException("--simulate-hosts, --seed and --explore work only on threads");
        job.chosenBackEnd = JobOptions.BackEnd.THREADS;
        if (!hosts.isEmpty()) placeRanks(job);
        if (schedules != null && schedules < 1)
            throw new UsageException("--explore must be at least 1, not " + schedules);
        if (seed != null) job.setProperty(Settings.SEED, seed);
        if (schedules != null) job.setProperty(Settings.EXPLORE, schedules);
        job.setProperty(Settings.REPLAY, replay(job, options, program));
    }

    boolean isUsed() {
        return !hosts.isEmpty() || seed != null || schedules != null;
    }

    private void placeRanks(JobOptions job) {
        if (hosts.stream().anyMatch(size -> size < 1))
            throw new UsageException("--simulate-hosts needs at least one rank on each host");
        long total = hosts.stream().mapToLong(size -> size).sum();
        if (job.chosenRanks != null && job.chosenRanks != total)
            throw new UsageException(
                    "--simulate-hosts has " + total + " ranks in all, but -n asks for " + job.chosenRanks);
        job.chosenRanks = Math.clamp(total, 1, Integer.MAX_VALUE);
        job.setProperty(
                Settings.SIMULATE_HOSTS, hosts.stream().map(String::valueOf).collect(Collectors.joining(",")));
    }

    /** The same command with one seed. It names the ranks, since their default depends on the machine. */
    private static String replay(JobOptions job, List<String> options, List<String> program) {
        List<String> words = new ArrayList<>(List.of("rondo", "run", "--seed", Settings.REPLAY_SEED));
        if (job.chosenRanks == null)
            words.addAll(List.of("-n", Integer.toString(Runtime.getRuntime().availableProcessors())));
        for (int at = 0; at < options.size(); at++) {
            String word = options.get(at);
            if (!SEEDING.matcher(word).matches()) words.add(word);
            else if (!word.contains("=")) at++;
        }
        words.addAll(program);
        return words.stream().map(SimulationOptions::quoted).collect(Collectors.joining(" "));
    }

    private static String quoted(String word) {
        return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
