package org.rondo.shm;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.rondo.memory.Memory;

/**
 * An empty file for several processes to map. On Linux it is in memory and has no name, and the others open it through
 * its maker's descriptor, which the kernel allows to the same user only. Elsewhere it is an owner-only temporary file.
 */
public final class SharedFile implements AutoCloseable {
    /** Names a folder for the file, in place of memory. */
    private static final String FOLDER_PROPERTY = "rondo.sharedFolder";

    private final Path path;
    private final int descriptor;

    public SharedFile(String suffix) throws IOException {
        String folder = System.getProperty(FOLDER_PROPERTY);
        descriptor = isInMemory() ? Linux.createMemoryFile() : -1;
        if (descriptor >= 0) path = Path.of("/proc/" + ProcessHandle.current().pid() + "/fd/" + descriptor);
        else if (folder == null) path = Files.createTempFile("rondo-", suffix);
        else path = Files.createTempFile(Path.of(folder), "rondo-", suffix);
    }

    static boolean isInMemory() {
        return Linux.AVAILABLE && System.getProperty(FOLDER_PROPERTY) == null;
    }

    /** Maps the whole of such a file for the life of this process. */
    @SuppressWarnings("restricted")
    static Memory map(Path path) throws IOException {
        try (FileChannel file = FileChannel.open(path, READ, WRITE)) {
            MemorySegment mapped = file.map(FileChannel.MapMode.READ_WRITE, 0, file.size(), Arena.global());
            if (Linux.AVAILABLE) Linux.leaveSharedMemoryOutOfDumps();
            // As plain native memory it has the class of every other segment, which keeps call sites monomorphic.
            return Memory.shared(MemorySegment.ofAddress(mapped.address()).reinterpret(mapped.byteSize()), 0);
        }
    }

    public Path path() {
        return path;
    }

    @Override
    public void close() {
        if (descriptor >= 0) Linux.close(descriptor);
        else path.toFile().delete();
    }
}
