package org.rondo.launch;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Failure;
import org.rondo.simulate.Suspects;
import org.rondo.simulate.Trail;

/** Runs a job under each of its seeds, until one fails or gives other results than the first. */
public final class Explorer {
    private static final int MOST_RESULT_CHARS = 200;

    /** The command runs {@code main} for each seed, so its schedules are those of many jobs. */
    private static final Suspects OF_COMMAND = new Suspects();

    /** One run of the job. */
    public interface Attempt {
        /** Puts each rank's result, if it has any, in its place. */
        @Nullable
        Failure run(long seed, Trail trail, @Nullable Object[] results);
    }

    private final Simulation simulation;
    private final int ranks;
    private final boolean strict;
    private final boolean launched;
    private final @Nullable String command;
    private final Suspects suspects;

    /** @param launched whether it is the job of {@code Rondo.run} */
    public Explorer(Simulation simulation, int ranks, boolean strict, boolean launched) {
        this.simulation = simulation;
        this.ranks = ranks;
        this.strict = strict;
        this.launched = launched;
        this.command = launched ? System.getProperty(Settings.REPLAY) : null;
        this.suspects = command == null ? new Suspects() : OF_COMMAND;
    }

    /** Returns the first failure, with its explanation. The results are those of the first seed. */
    public @Nullable Failure explore(Attempt attempt, @Nullable Object[] results) {
        long first = simulation.firstSeed();
        for (int schedule = 0; schedule < Math.max(1, simulation.schedules()); schedule++) {
            long seed = first + schedule;
            Trail trail = new Trail();
            @Nullable Object[] own = schedule == 0 ? results : new Object[ranks];
            Failure failure = attempt.run(seed, trail, own);
            if (failure != null) return explain(failure, seed, trail, replay(seed, 1));
            Failure difference = compare(first, results, seed, own);
            if (difference != null) return explain(difference, seed, trail, replay(first, schedule + 1));
            suspects.notePassed(trail);
        }
        return null;
    }

    private @Nullable Failure compare(long firstSeed, @Nullable Object[] first, long seed, @Nullable Object[] results) {
        for (int rank = 0; rank < ranks; rank++) {
            if (Objects.deepEquals(first[rank], results[rank])) continue;
            return Failure.of(
                    Failure.Kind.MISMATCH,
                    rank,
                    "The result of rank " + rank + " depends on the schedule.\n  seed " + firstSeed + "  "
                            + show(first[rank]) + "\n  seed " + seed + "  " + show(results[rank]));
        }
        return null;
    }

    private static String show(@Nullable Object result) {
        String inBrackets = Arrays.deepToString(new @Nullable Object[] {result});
        String text = inBrackets.substring(1, inBrackets.length() - 1);
        return text.length() <= MOST_RESULT_CHARS ? text : text.substring(0, MOST_RESULT_CHARS) + "...";
    }

    /** How to run so many schedules again. */
    private String replay(long seed, int schedules) {
        if (command != null) return command.replaceFirst(Settings.REPLAY_SEED, Long.toString(seed));
        String properties =
                "-D" + Settings.SEED + "=" + seed + (schedules > 1 ? " -D" + Settings.EXPLORE + "=" + schedules : "");
        if (launched) return properties;
        return simulation.toJava(ranks, strict, seed) + (schedules > 1 ? ".explore(" + schedules + ")" : "") + ", or "
                + properties;
    }

    private Failure explain(Failure failure, long seed, Trail trail, String replay) {
        boolean stuck = failure.kind() == Failure.Kind.DEADLOCK || failure.kind() == Failure.Kind.TIME_LIMIT;
        String message = failure.message() + "\nThis happened with seed " + seed + ". "
                + suspects.describe(trail, stuck) + "To replay it: " + replay;
        return new Failure(failure.kind(), failure.rank(), failure.status(), message, failure.cause(), failure.waits());
    }
}
