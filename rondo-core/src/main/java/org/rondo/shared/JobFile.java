package org.rondo.shared;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.rondo.memory.Memory;

/**
 * The one sparse file that a job of processes maps: the {@link Control} block, then a heap for each rank. Only touched
 * pages take memory. It is a {@link SharedFile}; where that has a name, the last rank to open it removes it.
 */
public final class JobFile implements AutoCloseable {
    /** An eighth of the address space of x86-64. */
    private static final long MAX_BYTES = 1L << 44;

    private static final long MAX_HEAP_BYTES = 1L << 40;
    private static final long MIN_HEAP_BYTES = 64 << 20;
    private static final long HEAP_ALIGNMENT = 2 << 20;

    private final SharedFile shared;
    private final Control control;

    /** Makes the file, for the launcher. */
    public JobFile(int ranks) {
        try {
            shared = new SharedFile(".job");
        } catch (IOException cause) {
            throw refusal(cause);
        }
        try {
            control = Control.create(Memory.of(mapLargest(ranks)), ranks);
        } catch (IOException cause) {
            close();
            throw refusal(cause);
        }
    }

    private static IllegalStateException refusal(IOException cause) {
        return new IllegalStateException(
                "Cannot make the job's shared memory: " + cause
                        + ". Raise the limits on address space and file size (ulimit -v, ulimit -f), or run on threads.",
                cause);
    }

    /** What the launcher can map, the ranks can. */
    private MemorySegment mapLargest(int ranks) throws IOException {
        for (long heap = Math.min(MAX_HEAP_BYTES, Long.highestOneBit(MAX_BYTES / ranks)); ; heap /= 4) {
            try (RandomAccessFile file = new RandomAccessFile(path().toFile(), "rw")) {
                file.setLength(firstHeap(ranks) + heap * ranks);
                return file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, file.length(), Arena.ofAuto());
            } catch (IOException tooLarge) {
                if (heap / 4 < MIN_HEAP_BYTES) throw tooLarge;
            }
        }
    }

    static long firstHeap(int ranks) {
        return Math.ceilDiv(Control.bytes(ranks), HEAP_ALIGNMENT) * HEAP_ALIGNMENT;
    }

    /** Maps the file for the life of a rank's process. */
    static Memory open(Path path) {
        if (!Files.exists(path)) throw new IllegalStateException("The job's launcher is gone: no " + path);
        try {
            Memory memory = SharedFile.map(path);
            if (new Control(memory).attach() && !path.startsWith("/proc")) Files.deleteIfExists(path);
            return memory;
        } catch (IOException cause) {
            throw new UncheckedIOException("Cannot open the job's shared memory at " + path, cause);
        }
    }

    public Path path() {
        return shared.path();
    }

    public Control control() {
        return control;
    }

    @Override
    public void close() {
        shared.close();
    }
}
