package org.rondo.linalg.io;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;

/** Writes a file whole or not at all: into a temporary file beside it, which is flushed and then renamed. */
final class OutputFile {
    private static final int BUFFER_BYTES = 1 << 16;

    interface Contents {
        void writeTo(OutputStream bytes) throws IOException;
    }

    private OutputFile() {}

    static void replace(Path file, Contents contents) {
        try {
            // Through a symbolic link, the file is replaced and the link stays.
            Path target = Files.exists(file) ? replaceable(file) : file;
            Path temporary = target.resolveSibling(".rondo-" + UUID.randomUUID() + ".tmp");
            try (FileChannel channel = FileChannel.open(temporary, CREATE_NEW, WRITE);
                    Closeable _ = () -> Files.deleteIfExists(temporary)) {
                copyPermissions(target, temporary);
                OutputStream stored = Channels.newOutputStream(channel);
                try (OutputStream bytes =
                        Format.isCompressed(file) ? new GZIPOutputStream(stored, BUFFER_BYTES) : stored) {
                    contents.writeTo(bytes);
                    if (bytes instanceof GZIPOutputStream compressed) compressed.finish();
                    channel.force(true);
                }
                Files.move(temporary, target, ATOMIC_MOVE);
            }
        } catch (MatrixFileException e) {
            throw e;
        } catch (UncheckedIOException e) {
            throw MatrixFileException.of(file, "write", requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw MatrixFileException.of(file, "write", e);
        }
    }

    private static Path replaceable(Path file) throws IOException {
        if (!Files.isRegularFile(file)) throw new IOException("it exists and is not a regular file");
        if (!Files.isWritable(file)) throw new AccessDeniedException(file.toString());
        return file.toRealPath();
    }

    private static void copyPermissions(Path from, Path to) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
        if (view != null && Files.exists(from)) view.setPermissions(Files.getPosixFilePermissions(from));
    }
}
