package org.rondo.launch;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Failure;
import org.rondo.runtime.Facade;
import org.rondo.simulate.Trail;
import org.rondo.trace.Profile;
import org.rondo.trace.Recorder;
import org.rondo.trace.Recording;

/** Starts each run of a job of threads, and sees to its recording. */
public final class ThreadRuns {
    private final int ranks;
    private final List<Integer> hosts;
    private final boolean launched;
    private final boolean strict;
    private final @Nullable Duration limit;
    private final Profile profile;
    private final Facade facade;
    private @Nullable UncheckedIOException unwritten;

    /** The job of {@code Rondo.run} is {@code launched}: its recording and its time are those of the whole JVM. */
    public ThreadRuns(
            int ranks,
            List<Integer> hosts,
            boolean launched,
            boolean strict,
            @Nullable Duration limit,
            Profile profile,
            Facade facade) {
        this.ranks = ranks;
        this.hosts = hosts;
        this.launched = launched;
        this.strict = strict;
        this.limit = limit;
        this.profile = profile;
        this.facade = facade;
    }

    /** Returns null when all ranks have returned, or else the failure. The seed counts only with a trail. */
    public @Nullable Failure run(Facade.Program program, long seed, @Nullable Trail trail) {
        Duration patience = trail == null ? Duration.ZERO : Settings.seedPatience();
        if (profile.isOn()) profile.checkTrace();
        Recording recording = profile.isOn() ? Recording.allocate(ranks, profile.capacity(ranks)) : null;
        List<Recorder> recorders =
                launched ? OwnRecording.reserve(ranks) : recording == null ? List.of() : recording.reserve(ranks);
        long startNanos = launched ? Settings.startNanos() : System.nanoTime();
        ThreadJob job = new ThreadJob(ranks, hosts, launched, program, facade, strict, recorders);
        if (trail != null) job.seed(seed, trail, patience);
        Failure failure = job.run(limit, startNanos);
        if (recording != null) publish(recording, failure);
        return failure;
    }

    private void publish(Recording recording, @Nullable Failure failure) {
        try {
            profile.publish(recording.tracks(), failure == null ? null : failure.message(), System.err::println);
        } catch (IOException cause) {
            unwritten = new UncheckedIOException(cause.getMessage(), cause);
            if (failure == null) throw unwritten;
        }
    }

    /** Takes what the job is about to throw. */
    public void noteFailure(RuntimeException thrown) {
        if (launched) OwnRecording.noteFailure(thrown);
        if (unwritten != null) thrown.addSuppressed(unwritten);
    }
}
