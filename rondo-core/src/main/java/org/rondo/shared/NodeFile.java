package org.rondo.shared;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.rondo.memory.Memory;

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
    public static Memory map(String ticket) throws IOException {
        Path path = Path.of(ticket.substring(ticket.indexOf('\n') + 1));
        // In another container, the same path may lead to a file of some other process.
        if (!ticketOf(path).equals(ticket)) throw new IOException(path + " is another file for this rank");
        return SharedFile.map(path);
    }

    @Override
    public void close() {
        shared.close();
    }
}
