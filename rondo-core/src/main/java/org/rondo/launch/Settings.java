package org.rondo.launch;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rondo.simulate.Schedule;
import org.rondo.supervise.Limits;
import org.rondo.trace.Profile;

/** The system properties through which a launcher speaks to a rank's JVM. */
public final class Settings {
    public static final String STRICT = "rondo.strict";

    /** In milliseconds. A job of processes is timed by its launcher instead. */
    public static final String TIMEOUT = "rondo.timeout";

    /** In milliseconds: how long a host of a job on MPI may be silent. 0 is for ever. */
    public static final String HOST_TIMEOUT = Limits.HOST_TIMEOUT;

    /** How many threads {@code Rondo.run} starts. */
    public static final String THREADS = "rondo.threads";

    // For jobs of threads: the ranks of each simulated host, the first seed, and how many seeds to explore.
    public static final String SIMULATE_HOSTS = "rondo.simulateHosts";
    public static final String SEED = "rondo.seed";
    public static final String EXPLORE = "rondo.explore";

    /** The command that runs the job again, once {@link #REPLAY_SEED} in it is replaced. */
    public static final String REPLAY = "rondo.cli.replay";

    public static final String REPLAY_SEED = "SEED";

    /** True if each thread rank stands for a process, so that the threads which it starts are no daemons. */
    public static final String RANKS_RUN_MAIN = "rondo.cli.ranksRunMain";

    // For a JVM that publishes its own recording: on MPI, or with no launcher.
    static final String STATS = "rondo.stats";
    static final String TRACE = "rondo.trace";
    static final String TRACE_EVENTS = "rondo.traceEvents";

    static final String JOB_FILE = "rondo.job";
    static final String RANK = "rondo.rank";
    static final String LAUNCHER_PID = "rondo.launcher";

    /** Longer than the pauses of collectors, and than networks take to route round a fault. */
    private static final String DEFAULT_HOST_MILLIS = "60000";

    private static final String DEFAULT_PATIENCE_MILLIS = "5000";

    /** Under the launcher, this class is loaded before the program's {@code main}. */
    private static final long START_NANOS = System.nanoTime();

    private Settings() {}

    public static boolean isStrict() {
        return Boolean.getBoolean(STRICT);
    }

    public static @Nullable Duration timeout() {
        String millis = System.getProperty(TIMEOUT);
        return millis == null ? null : Duration.ofMillis(number(TIMEOUT, millis));
    }

    static Duration hostTimeout() {
        long millis = number(HOST_TIMEOUT, System.getProperty(HOST_TIMEOUT, DEFAULT_HOST_MILLIS));
        if (millis < 0) throw new IllegalArgumentException("-D" + HOST_TIMEOUT + " must not be negative");
        return Duration.ofMillis(millis);
    }

    static Profile profile() {
        String trace = System.getProperty(TRACE);
        String events = System.getProperty(TRACE_EVENTS);
        return new Profile(
                Boolean.getBoolean(STATS),
                trace == null ? null : Path.of(trace).toAbsolutePath(),
                events == null ? null : Math.toIntExact(number(TRACE_EVENTS, events)));
    }

    /** From when {@link #timeout} counts, as {@link System#nanoTime} gives it. */
    public static long startNanos() {
        return START_NANOS;
    }

    public static boolean isOnThreads() {
        return System.getProperty(THREADS) != null;
    }

    public static int threads() {
        String threads = System.getProperty(THREADS);
        if (threads != null) return Math.toIntExact(number(THREADS, threads));
        long simulated = 0;
        for (int size : simulatedHosts()) simulated += size;
        return simulated > 0
                ? Math.clamp(simulated, 1, Integer.MAX_VALUE)
                : Runtime.getRuntime().availableProcessors();
    }

    static List<Integer> simulatedHosts() {
        String hosts = System.getProperty(SIMULATE_HOSTS);
        if (hosts == null) return List.of();
        List<Integer> sizes = new ArrayList<>();
        for (String size : hosts.split(",", -1)) sizes.add(count(SIMULATE_HOSTS, size.strip()));
        return sizes;
    }

    static @Nullable Long seed() {
        String seed = System.getProperty(SEED);
        return seed == null ? null : number(SEED, seed);
    }

    /** 0 if it is not set. */
    static int schedules() {
        String schedules = System.getProperty(EXPLORE);
        return schedules == null ? 0 : count(EXPLORE, schedules);
    }

    static Duration seedPatience() {
        return Duration.ofMillis(
                count(Schedule.PATIENCE, System.getProperty(Schedule.PATIENCE, DEFAULT_PATIENCE_MILLIS)));
    }

    private static int count(String name, String value) {
        long count = number(name, value);
        if (count < 1 || count > Integer.MAX_VALUE)
            throw new IllegalArgumentException(
                    "-D" + name + " must be from 1 to " + Integer.MAX_VALUE + ", not " + count);
        return (int) count;
    }

    private static long number(String name, String value) {
        try {
            return Long.parseLong(value);
        } catch (NumberFormatException cause) {
            throw new IllegalArgumentException("-D" + name + " must be a whole number, not '" + value + "'", cause);
        }
    }
}
