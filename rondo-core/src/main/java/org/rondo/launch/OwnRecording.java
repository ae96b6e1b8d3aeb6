package org.rondo.launch;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rondo.trace.Profile;
import org.rondo.trace.Recorder;
import org.rondo.trace.Recording;

/**
 * The recording of {@code Rondo.run} where all its ranks are in this JVM. It covers every run, and is published by the
 * launcher or, with none, as the JVM exits.
 */
public final class OwnRecording {
    private static @Nullable Recording recording;
    private static volatile @Nullable String failure;

    private OwnRecording() {}

    /** The recorders for one run, by rank; none if it is not to be recorded. */
    public static synchronized List<Recorder> reserve(int ranks) {
        if (recording == null) recording = JobRecording.ofLauncher();
        if (recording == null) recording = fromSettings(ranks);
        return recording == null ? List.of() : recording.reserve(ranks);
    }

    public static void noteFailure(RuntimeException thrown) {
        failure = thrown.getMessage();
    }

    private static @Nullable Recording fromSettings(int ranks) {
        Profile profile = Settings.profile();
        if (!profile.isOn()) return null;
        profile.checkTrace();
        Recording own = Recording.allocate(ranks, profile.capacity(ranks));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> publish(profile, own), "rondo-publish"));
        return own;
    }

    private static void publish(Profile profile, Recording own) {
        try {
            profile.publish(own.tracks(), failure, System.err::println);
        } catch (IOException unwritten) {
            System.err.println(unwritten.getMessage());
        }
    }
}
