package org.rondo.launch;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rondo.shm.SharedFile;
import org.rondo.trace.Profile;
import org.rondo.trace.Recording;

/**
 * The launcher's side of {@code --stats} and {@code --trace}. Ranks on its own machine record into a file that it
 * shares with them, so it can publish what they did however they end. Ranks on MPI publish for themselves.
 */
public final class JobRecording implements AutoCloseable {
    /** The file's path, the number of ranks, and the capacity of each log. */
    private static final String FILE = "rondo.recording";

    private static final String RANKS = "rondo.recording.ranks";
    private static final String CAPACITY = "rondo.recording.capacity";

    private final Profile profile;
    private @Nullable SharedFile file;
    private @Nullable Recording recording;

    /** Throws IllegalArgumentException if the trace could not be written, or cannot keep that many events. */
    public JobRecording(boolean stats, @Nullable Path trace, @Nullable Integer events) {
        profile = new Profile(stats, trace == null ? null : trace.toAbsolutePath(), events);
        profile.checkTrace();
    }

    public boolean isOn() {
        return profile.isOn();
    }

    /** Makes the file if anything is to be recorded, and returns the options by which the ranks' JVMs find it. */
    public List<String> shareWith(int ranks) throws IOException {
        if (!profile.isOn()) return List.of();
        int capacity = profile.capacity(ranks);
        file = new SharedFile(".recording");
        recording = map(file.path(), ranks, capacity);
        return List.of("-D" + FILE + "=" + file.path(), "-D" + RANKS + "=" + ranks, "-D" + CAPACITY + "=" + capacity);
    }

    /** The options that make the ranks' JVMs record and publish without the launcher. */
    public List<String> delegate() {
        List<String> options = new ArrayList<>();
        if (profile.stats()) options.add("-D" + Settings.STATS + "=true");
        if (profile.trace() != null) options.add("-D" + Settings.TRACE + "=" + profile.trace());
        if (profile.events() != null) options.add("-D" + Settings.TRACE_EVENTS + "=" + profile.events());
        return options;
    }

    /** What this JVM's launcher has shared with it, if anything. */
    static @Nullable Recording ofLauncher() {
        String path = System.getProperty(FILE);
        if (path == null) return null;
        try {
            return map(Path.of(path), Integer.getInteger(RANKS), Integer.getInteger(CAPACITY));
        } catch (IOException cause) {
            throw new UncheckedIOException("Cannot open the job's recording at " + path, cause);
        }
    }

    /** Mapping makes the file grow. It is sparse, so only the events that happen take memory. */
    private static Recording map(Path path, int ranks, int capacity) throws IOException {
        try (RandomAccessFile opened = new RandomAccessFile(path.toFile(), "rw")) {
            long bytes = Recording.bytes(ranks, capacity);
            return Recording.over(
                    opened.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, bytes, Arena.global()), ranks, capacity);
        }
    }

    /**
     * Prints the statistics and writes the trace of a shared recording, once all ranks have ended.
     *
     * @param failure why the job failed, if it did
     * @throws IOException with a message for the user
     */
    public void publish(@Nullable String failure, Consumer<String> console) throws IOException {
        if (recording != null) profile.publish(recording.tracks(), failure, console);
    }

    @Override
    public void close() {
        if (file != null) file.close();
    }
}
