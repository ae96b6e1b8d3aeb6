package org.rondo.cli.console;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries a job's output to the launcher's own standard streams, or to a file per rank. */
public final class Console implements AutoCloseable {
    /** Stands for the rank of a process that is not one rank. Its plain output is neither tagged nor filed. */
    public static final int NO_RANK = -1;

    private static final Path STDOUT = Path.of("/dev/fd/1");
    private static final Path STDERR = Path.of("/dev/fd/2");

    /** Output could not be written. The reason is empty if the reader of a pipe has left, which needs no comment. */
    public record Fault(String reason) {}

    private record Stream(LineMerger merger, OutputStream target) {}

    /** Its first byte is in no UTF-8 text, so text is never held back as the possible start of a frame. */
    private final long marker = ThreadLocalRandom.current().nextLong() | 0xFFL << 56;

    private final AtomicReference<@Nullable Fault> fault = new AtomicReference<>();
    private final List<Thread> tickers = new ArrayList<>();
    private final List<Stream> rankFiles = new ArrayList<>();
    private final boolean tagged;
    private final boolean joined;
    private final Stream out;
    private final Stream err;

    /**
     * @param tagged whether each line starts with its rank
     * @param folder where each rank's output goes instead of the console, if anywhere
     */
    public Console(int ranks, boolean tagged, @Nullable Path folder) throws IOException {
        this.tagged = tagged;
        if (folder != null) openFiles(folder, ranks);
        joined = isSameFile(STDOUT, STDERR);
        err = standard(FileDescriptor.err, STDERR, "standard error");
        out = joined ? err : standard(FileDescriptor.out, STDOUT, "standard output");
    }

    /** What the job's JVMs must start their frames with. */
    public long marker() {
        return marker;
    }

    /** Starts a process whose output is then to be {@linkplain #connect connected}. */
    public Process start(ProcessBuilder builder) throws IOException {
        // Where both streams end in one place, one pipe for both keeps their order.
        return builder.redirectErrorStream(joined).start();
    }

    public Optional<Fault> fault() {
        return Optional.ofNullable(fault.get());
    }

    /** Starts to copy the output of {@code process}, behind which are {@code jvms} JVMs. */
    public List<Pump> connect(Process process, int rank, int jvms, Consumer<String> notes) {
        OutputStream errors = reader(err, new IncubatorFilter(open(err, rank), jvms), notes);
        if (joined) return List.of(new Pump(process.getInputStream(), errors).start());
        return List.of(
                new Pump(process.getErrorStream(), errors).start(),
                new Pump(process.getInputStream(), reader(out, open(out, rank), notes)).start());
    }

    /** Prints the launcher's own message on standard error, on lines of its own. */
    public void report(String message) {
        try (OutputStream stream = open(err, NO_RANK)) {
            stream.write((message.stripTrailing() + "\n").getBytes(System.err.charset()));
        } catch (IOException e) {
            fail("standard error", e);
        }
    }

    @Override
    public void close() throws IOException {
        tickers.forEach(Thread::interrupt);
        out.merger.flush();
        err.merger.flush();
        for (Stream file : rankFiles) {
            file.merger.flush();
            file.target.close();
        }
    }

    /** On threads, rank 0 goes on with a line that main began, as it does on processes, unless they are told apart. */
    private OutputStream reader(Stream standard, OutputStream plain, Consumer<String> notes) {
        boolean apart = tagged || !rankFiles.isEmpty();
        return new FrameReader(marker, plain, rank -> rank == 0 && !apart ? plain : open(standard, rank), notes);
    }

    private OutputStream open(Stream standard, int rank) {
        Stream stream = rank == NO_RANK || rankFiles.isEmpty() ? standard : rankFiles.get(rank);
        return stream.merger.open(stream.target, tagged && rank != NO_RANK ? "[" + rank + "] " : "");
    }

    private void openFiles(Path folder, int ranks) throws IOException {
        Files.createDirectories(folder);
        for (int rank = 0; rank < ranks; rank++) {
            Path file = folder.resolve("rank-" + rank + ".log");
            OutputStream stream = new BufferedOutputStream(new FileOutputStream(file.toFile()));
            rankFiles.add(stream(new Destination(stream, e -> fail(file.toString(), e))));
        }
    }

    private Stream standard(FileDescriptor descriptor, Path path, String name) {
        return stream(new Destination(new BufferedOutputStream(new FileOutputStream(descriptor), 1 << 16), e -> {
            if (isPipe(path)) fault.compareAndSet(null, new Fault(""));
            else fail(name, e);
        }));
    }

    private Stream stream(OutputStream target) {
        LineMerger merger = new LineMerger();
        tickers.add(Thread.ofPlatform().daemon().name("rondo-prompts").start(() -> tick(merger)));
        return new Stream(merger, target);
    }

    private void tick(LineMerger merger) {
        try {
            while (true) {
                merger.awaitPending();
                Thread.sleep(LineMerger.TICK_MILLIS);
                merger.tick();
            }
        } catch (InterruptedException _) {
            // The console is closed.
        } catch (IOException e) {
            fail("the output", e);
        }
    }

    private void fail(String name, IOException cause) {
        fault.compareAndSet(null, new Fault("Cannot write to " + name + ": " + cause.getMessage()));
    }

    private static boolean isSameFile(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException _) {
            return false;
        }
    }

    /** Asks the file's type, since the text of the error depends on the user's language. */
    private static boolean isPipe(Path path) {
        try {
            int type = (int) Files.getAttribute(path, "unix:mode") & 0xF000;
            return type == 0x1000 || type == 0xC000; // S_IFIFO, S_IFSOCK
        } catch (IOException | UnsupportedOperationException _) {
            return false;
        }
    }
}
