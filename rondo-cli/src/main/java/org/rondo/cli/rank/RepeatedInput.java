package org.rondo.cli.rank;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** Keeps what is read from standard input, so that every schedule gets the same. Closing it does nothing. */
final class RepeatedInput extends InputStream {
    private final InputStream source;
    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private ByteArrayInputStream again = new ByteArrayInputStream(new byte[0]);

    RepeatedInput(InputStream source) {
        this.source = source;
    }

    synchronized void rewind() {
        again = new ByteArrayInputStream(kept.toByteArray());
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public synchronized int read(byte[] into, int offset, int count) throws IOException {
        if (again.available() > 0) return again.read(into, offset, count);
        int length = source.read(into, offset, count);
        if (length > 0) kept.write(into, offset, length);
        return length;
    }
}
