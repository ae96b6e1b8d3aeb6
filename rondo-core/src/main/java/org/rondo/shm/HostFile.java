package org.rondo.shm;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.rondo.memory.Memory;
import org.rondo.memory.MemoryLimits;

/**
 * The one sparse file that the processes of a host map: the {@link ControlBlock}, then a heap for each rank. Only touched
 * pages take memory. It is a {@link SharedFile}; where that has a name, the last rank to open it removes it.
 */
public final class HostFile implements AutoCloseable {
    /** An eighth of the address space of x86-64. */
    private static final long MAX_BYTES = 1L << 44;

    /** Of a limited address space, the file takes one such share at most, and leaves the rest to the ranks' JVMs. */
    private static final int LIMIT_SHARES = 4;

    private static final long MAX_HEAP_BYTES = 1L << 40;
    private static final long MIN_HEAP_BYTES = 64 << 20;
    private static final long HEAP_ALIGNMENT = 2 << 20;

    private final SharedFile shared;
    private final ControlBlock control;

    /**
     * Makes the file, as large as this process can map, since then the ranks can too.
     *
     * @param frugal whether to leave most of any limit on address space to a library, which needs some too
     */
    public HostFile(int ranks, long statusBytes, boolean frugal) throws IOException {
        shared = new SharedFile(".job");
        long controlBytes = ControlBlock.bytes(ranks, statusBytes);
        try (RandomAccessFile file = new RandomAccessFile(path().toFile(), "rw")) {
            grow(file, firstHeap(controlBytes), ranks, frugal);
            control = ControlBlock.create(Memory.of(map(file, controlBytes, Arena.ofAuto())), ranks, statusBytes);
        } catch (IOException cause) {
            close();
            throw cause;
        }
    }

    private static void grow(RandomAccessFile file, long firstHeap, int ranks, boolean frugal) throws IOException {
        long heap = Math.min(
                MAX_HEAP_BYTES,
                Long.highestOneBit(Math.min(MAX_BYTES, MemoryLimits.addressSpaceBytes() / LIMIT_SHARES) / ranks));
        heap = Math.max(MIN_HEAP_BYTES, heap);
        while (true) {
            try (Arena trial = Arena.ofConfined()) {
                file.setLength(firstHeap + heap * ranks);
                var _ = map(file, file.length(), trial);
                return;
            } catch (IOException tooLarge) {
                if (heap == MIN_HEAP_BYTES) throw tooLarge;
                heap = frugal ? MIN_HEAP_BYTES : Math.max(MIN_HEAP_BYTES, heap / 4);
            }
        }
    }

    private static MemorySegment map(RandomAccessFile file, long bytes, Arena arena) throws IOException {
        return file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, bytes, arena);
    }

    static long firstHeap(long controlBytes) {
        return Heap.align(controlBytes, HEAP_ALIGNMENT);
    }

    /** Maps the file for the life of a rank's process. Its maker must not have closed it yet. */
    public static Memory open(Path path) throws IOException {
        Memory memory = SharedFile.map(path);
        if (new ControlBlock(memory).attach() && !path.startsWith("/proc")) Files.deleteIfExists(path);
        return memory;
    }

    /** The file's identity and its path, for ranks that may not see the same files as its maker. */
    public String ticket() throws IOException {
        return ticketOf(path().toAbsolutePath());
    }

    private static String ticketOf(Path path) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        return attributes.fileKey() + " " + attributes.size() + "\n" + path;
    }

    /** Like {@link #open}, from a {@link #ticket}. */
    public static Memory redeem(String ticket) throws IOException {
        Path path = Path.of(ticket.substring(ticket.indexOf('\n') + 1));
        // In another container, the same path may lead to a file of some other process.
        if (!ticketOf(path).equals(ticket)) throw new IOException(path + " is another file for this rank");
        return open(path);
    }

    public Path path() {
        return shared.path();
    }

    public ControlBlock control() {
        return control;
    }

    @Override
    public void close() {
        shared.close();
    }
}
