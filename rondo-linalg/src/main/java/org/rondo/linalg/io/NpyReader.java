package org.rondo.linalg.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** Reads NumPy's {@code .npy} format. Like NumPy, it ignores whatever follows the array. */
record NpyReader(InputFile file, NpyHeader header) implements EntrySource {
    private static final int CHUNK_VALUES = 1 << 13;

    static NpyReader open(InputFile file) {
        return file.read(bytes -> {
            NpyHeader header = NpyHeader.read(file, bytes);
            long bytesLeft = Format.isCompressed(file.path())
                    ? bytes.transferTo(OutputStream.nullOutputStream())
                    : bytes.skip(Long.MAX_VALUE);
            long held = bytesLeft / header.type().byteSize();
            if (held < header.values()) {
                throw file.error(0, "the header promises " + header.shape() + " values, but the file holds " + held);
            }
            return new NpyReader(file, header);
        });
    }

    @Override
    public Shape shape() {
        return header.shape();
    }

    @Override
    public void streamTo(Sink sink) {
        file.read(bytes -> {
            if (!NpyHeader.read(file, bytes).equals(header)) throw file.changed();
            readValues(bytes, sink);
            return header;
        });
    }

    private void readValues(InputStream bytes, Sink sink) throws IOException {
        NpyType type = header.type();
        byte[] chunk = new byte[CHUNK_VALUES * type.byteSize()];
        ByteBuffer elements = ByteBuffer.wrap(chunk).order(header.order());
        boolean columnMajor = header.columnMajor();
        int runLength = columnMajor ? shape().rows() : shape().columns();
        int run = 0;
        int inRun = 0;
        for (long left = header.values(); left > 0; left -= CHUNK_VALUES) {
            int count = (int) Math.min(left, CHUNK_VALUES);
            if (bytes.readNBytes(chunk, 0, count * type.byteSize()) < count * type.byteSize()) throw file.changed();
            for (int i = 0; i < count; i++) {
                sink.accept(columnMajor ? inRun : run, columnMajor ? run : inRun, type.get(elements, i));
                if (++inRun == runLength) {
                    inRun = 0;
                    run++;
                }
            }
        }
    }
}
