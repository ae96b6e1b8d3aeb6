package org.rondo.cli.console;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/**
 * Puts frames among a JVM's plain output, which {@link FrameReader} takes out again in the launcher. They tell whose
 * output is whose when ranks are threads, and carry notes for the launcher. Using the pipes that exist anyway needs no
 * port, and no file that a killed launcher would leave behind.
 *
 * <p>A frame is the job's random 8-byte marker, a 4-byte channel, a 2-byte length and that many bytes.
 */
public final class FrameWriter {
    /** The channel of notes. Any other channel is the rank that wrote the bytes. */
    static final int NOTES = -1;

    static final int HEADER_BYTES = Long.BYTES + Integer.BYTES + Short.BYTES;

    /** Linux never splits a write to a pipe of up to 4096 bytes, so native output cannot land inside a frame. */
    private static final int MAX_PAYLOAD_BYTES = 4096 - HEADER_BYTES;

    private final ByteBuffer frame = ByteBuffer.allocate(HEADER_BYTES + MAX_PAYLOAD_BYTES);
    private final OutputStream pipe;
    private final long marker;

    public FrameWriter(FileDescriptor pipe, long marker) {
        this(new FileOutputStream(pipe), marker);
    }

    FrameWriter(OutputStream pipe, long marker) {
        this.pipe = pipe;
        this.marker = marker;
    }

    /** Sends a short text in UTF-8 to the launcher. It allocates nothing, so it works when the heap is full. */
    public void note(byte[] text) throws IOException {
        write(NOTES, text, 0, Math.min(text.length, MAX_PAYLOAD_BYTES));
    }

    /** A format with which a shell's {@code printf} sends its argument as a note, padded with spaces. */
    public static String shellFormat(long marker) {
        short length = 255;
        var header =
                ByteBuffer.allocate(HEADER_BYTES).putLong(marker).putInt(NOTES).putShort(length);
        StringBuilder format = new StringBuilder();
        for (byte value : header.array()) format.append("\\%03o".formatted(value));
        return format + "%-" + length + "." + length + "s";
    }

    /** Sends bytes that {@code rank} printed. */
    public synchronized void write(int rank, byte[] bytes, int offset, int count) throws IOException {
        for (int done = 0; done < count; done += MAX_PAYLOAD_BYTES) {
            int length = Math.min(count - done, MAX_PAYLOAD_BYTES);
            frame.clear().putLong(marker).putInt(rank).putShort((short) length).put(bytes, offset + done, length);
            pipe.write(frame.array(), 0, frame.position());
        }
    }
}
