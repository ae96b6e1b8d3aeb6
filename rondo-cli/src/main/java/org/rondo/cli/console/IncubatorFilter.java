package org.rondo.cli.console;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/**
 * Drops the warning that a JVM prints when it starts with the Vector API, which no option turns off. The JVM prints it
 * in one write before the program runs, so it arrives in one piece.
 */
final class IncubatorFilter extends FilterOutputStream {
    private static final String WARNING = "WARNING: Using incubator modules: jdk.incubator.vector\n";

    private int remaining;

    /** Filters the output of this many JVMs. */
    IncubatorFilter(OutputStream target, int jvms) {
        super(target);
        remaining = jvms;
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
        int done = 0;
        String text = remaining > 0 ? new String(bytes, offset, count, StandardCharsets.ISO_8859_1) : "";
        for (int found; remaining > 0 && (found = text.indexOf(WARNING, done)) >= 0; remaining--) {
            out.write(bytes, offset + done, found - done);
            done = found + WARNING.length();
        }
        out.write(bytes, offset + done, count - done);
    }
}
