package org.rondo.linalg.io;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** A file that is read in several passes, each of which sees the bytes uncompressed. */
record InputFile(Path path) {
    private static final int BUFFER_BYTES = 1 << 16;

    interface Pass<T> {
        T over(InputStream bytes) throws IOException;
    }

    InputFile {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            if (attributes.isDirectory()) throw new MatrixFileException(path, "this is a folder, not a file");
            if (!attributes.isRegularFile()) {
                throw new MatrixFileException(path, "a pipe or device cannot be read twice; save it to a file first");
            }
            if (attributes.size() == 0) throw new MatrixFileException(path, "the file is empty");
        } catch (IOException e) {
            throw MatrixFileException.of(path, "read", e);
        }
    }

    <T> T read(Pass<T> pass) {
        try (InputStream stored = Files.newInputStream(path);
                InputStream bytes = Format.isCompressed(path) ? new GZIPInputStream(stored, BUFFER_BYTES) : stored) {
            return pass.over(bytes);
        } catch (MatrixFileException e) {
            throw e;
        } catch (UncheckedIOException e) {
            throw unreadable(requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    MatrixFileException error(long line, String reason) {
        return new MatrixFileException(path, line, reason);
    }

    /** For a pass that does not find what an earlier one did. */
    MatrixFileException changed() {
        return error(0, "the file changed while it was being read");
    }

    private MatrixFileException unreadable(IOException cause) {
        if (cause instanceof EOFException) return error(0, "the file is cut short");
        return MatrixFileException.of(path, cause instanceof ZipException ? "decompress" : "read", cause);
    }
}
