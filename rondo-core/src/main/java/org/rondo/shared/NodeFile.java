package org.rondo.shared;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** The {@link SharedFile} behind a {@link NodeMemory}. One rank makes it, and the others find it by its ticket. */
public final class NodeFile implements AutoCloseable {
    private final SharedFile shared;
    private final String ticket;

    public NodeFile(int ranks) throws IOException {
        shared = new SharedFile(".node");
        try (RandomAccessFile file = new RandomAccessFile(shared.path().toFile(), "rw")) {
            file.setLength(NodeMemory.bytes(ranks));
            ticket = ticketOf(shared.path().toAbsolutePath());
        } catch (IOException cause) {
            shared.close();
            throw cause;
        }
    }

    /** The file's identity, and then its path. */
    private static String ticketOf(Path path) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        return attributes.fileKey() + " " + attributes.size() + "\n" + path;
    }

    public String ticket() {
        return ticket;
    }

    /** Maps the file for the life of this process. Its maker must not have closed it yet. */
    @SuppressWarnings("restricted")
    public static MemorySegment map(String ticket) throws IOException {
        Path path = Path.of(ticket.substring(ticket.indexOf('\n') + 1));
        // In another container, the same path may lead to a file of some other process.
        if (!ticketOf(path).equals(ticket)) throw new IOException(path + " is another file for this rank");
        try (FileChannel file = FileChannel.open(path, READ, WRITE)) {
            MemorySegment mapped = file.map(FileChannel.MapMode.READ_WRITE, 0, file.size(), Arena.global());
            // As plain native memory it has the class of every other segment, which keeps call sites monomorphic.
            return MemorySegment.ofAddress(mapped.address()).reinterpret(mapped.byteSize());
        }
    }

    @Override
    public void close() {
        shared.close();
    }
}
