package org.rondo.launch;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rondo.mpi.ClockSurvey;
import org.rondo.mpi.LogGathering;
import org.rondo.mpi.World;
import org.rondo.trace.Clock;
import org.rondo.trace.Clock.Reading;
import org.rondo.trace.Log;
import org.rondo.trace.Profile;
import org.rondo.trace.Recorder;
import org.rondo.trace.Track;

/** The statistics and the trace of an MPI job. Hosts may share no files, so rank 0 gathers the logs and publishes them. */
final class ClusterRecording {
    // Beside the control messages, which have tag 0.
    private static final int CLOCK_TAG = 1;
    private static final int LOG_TAG = 2;

    /** A watchdog that has not answered by then is stopped or dead. */
    private static final long FAILURE_PATIENCE_NANOS = 1_000_000_000;

    /** The MPI launcher will soon kill what it has signalled. */
    private static final long SIGNAL_PATIENCE_NANOS = 200_000_000;

    private static final String PLACEHOLDER =
            "The job has not ended yet, or its ranks were killed before their events could be gathered.";

    private final World world;
    private final Profile profile;
    private final Log log;
    private final Recorder recorder;
    private final ClockSurvey survey;
    private final List<Reading> firstReadings;
    private boolean published;

    /** Collective. */
    ClusterRecording(World world, Profile profile) {
        this.world = world;
        this.profile = profile;
        this.log = Log.allocate(world.size(), profile.capacity(world.size()));
        this.recorder = new Recorder(log);
        this.survey = new ClockSurvey(world, CLOCK_TAG);
        this.firstReadings = readClocks();
    }

    /**
     * Collective. Rank 0 writes a trace without events, so that an old one cannot pass for this job's.
     *
     * @return null if it could; otherwise the reason on rank 0, and empty on the others
     */
    @Nullable
    String tryTrace() {
        String refusal = "";
        boolean refused = false;
        try {
            if (world.rank() == 0) profile.writeTrace(List.of(), PLACEHOLDER);
        } catch (IOException unwritten) {
            refusal = String.valueOf(unwritten.getMessage());
            refused = true;
        }
        return world.broadcast(refused) ? refusal : null;
    }

    private List<Reading> readClocks() {
        return survey.run().stream()
                .map(trip -> Reading.of(trip.asked(), trip.answer(), trip.heard()))
                .toList();
    }

    Recorder recorder() {
        return recorder;
    }

    /** Collective, once every program is over. The clocks are compared again, to make up for their drift. */
    synchronized void publish() {
        if (!published) publish(null, readClocks(), Long.MAX_VALUE);
    }

    void publishFailure(String report) {
        publish(report, firstReadings, FAILURE_PATIENCE_NANOS);
    }

    void publishSignal() {
        publish("The ranks were stopped by a signal.", firstReadings, SIGNAL_PATIENCE_NANOS);
    }

    /** It throws nothing, since the job must end whatever becomes of its recording. */
    private synchronized void publish(@Nullable String failure, List<Reading> lastReadings, long patienceNanos) {
        if (published) return;
        published = true;
        try {
            LogGathering gathering = new LogGathering(world, LOG_TAG, patienceNanos);
            if (world.rank() != 0) {
                gathering.contribute(log.seal().content());
                return;
            }
            Log own = log.seal();
            @Nullable MemorySegment[] others = gathering.collect();
            try {
                profile.publish(tracks(own, others, lastReadings), failure, ClusterRank::print);
            } catch (IOException unwritten) {
                ClusterRank.print(String.valueOf(unwritten.getMessage()));
            } finally {
                gathering.dismiss(others);
            }
        } catch (RuntimeException | OutOfMemoryError broken) {
            ClusterRank.print("Warning: rank " + world.rank() + " could not pass on what it recorded: " + broken);
        }
    }

    private List<Track> tracks(Log own, @Nullable MemorySegment[] others, List<Reading> lastReadings) {
        List<Track> tracks = new ArrayList<>(List.of(new Track(0, own, Clock.SHARED)));
        for (int rank = 1; rank < world.size(); rank++) {
            MemorySegment content = others[rank];
            Log fetched = content == null ? null : new Log(content, world.size(), profile.capacity(world.size()));
            tracks.add(new Track(rank, fetched, new Clock(firstReadings.get(rank), lastReadings.get(rank))));
        }
        return tracks;
    }
}
