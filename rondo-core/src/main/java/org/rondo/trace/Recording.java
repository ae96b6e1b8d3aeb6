package org.rondo.trace;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The logs of a job whose ranks are all on this machine. */
public final class Recording {
    private final List<Log> logs;
    private List<Recorder> recorders = List.of();

    private Recording(List<Log> logs) {
        this.logs = logs;
    }

    /** In this JVM's own memory. Throws IllegalStateException if that cannot be had. */
    public static Recording allocate(int ranks, int capacity) {
        try {
            return new Recording(Stream.generate(() -> Log.allocate(ranks, capacity))
                    .limit(ranks)
                    .toList());
        } catch (OutOfMemoryError cause) {
            throw new IllegalStateException(
                    "There is no memory for " + capacity + " events of each of " + ranks + " ranks. Keep fewer.",
                    cause);
        }
    }

    /** In {@link #bytes} of zeroed memory, which other processes may map too. */
    public static Recording over(MemorySegment memory, int ranks, int capacity) {
        long bytes = Log.bytes(ranks, capacity);
        return new Recording(IntStream.range(0, ranks)
                .mapToObj(rank -> new Log(memory.asSlice(rank * bytes, bytes), ranks, capacity))
                .toList());
    }

    public static long bytes(int ranks, int capacity) {
        return ranks * Log.bytes(ranks, capacity);
    }

    /** A new recorder, for the process of one rank. */
    public Recorder recorder(int rank) {
        return new Recorder(logs.get(rank));
    }

    /** The recorders for one run of all ranks as threads; none if the job has another size, or another run has them. */
    public synchronized List<Recorder> reserve(int ranks) {
        if (ranks != logs.size() || recorders.stream().anyMatch(Recorder::isReserved)) return List.of();
        if (recorders.isEmpty()) recorders = logs.stream().map(Recorder::new).toList();
        recorders.forEach(Recorder::reserve);
        return recorders;
    }

    /** What the ranks have recorded by now. */
    public List<Track> tracks() {
        return IntStream.range(0, logs.size())
                .mapToObj(rank -> new Track(rank, logs.get(rank).seal(), Clock.SHARED))
                .toList();
    }
}
