package org.rondo.cli.console;

import static org.rondo.cli.console.FrameWriter.HEADER_BYTES;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Sorts the bytes written to it into plain output and the contents of {@link FrameWriter}'s frames. */
final class FrameReader extends OutputStream {
    private final byte[] marker;
    private final OutputStream plain;
    private final IntFunction<OutputStream> openRank;
    private final Consumer<String> notes;
    private final Map<Integer, OutputStream> ranks = new HashMap<>();
    private byte[] undecided = new byte[0];

    FrameReader(long marker, OutputStream plain, IntFunction<OutputStream> openRank, Consumer<String> notes) {
        this.marker = ByteBuffer.allocate(Long.BYTES).putLong(marker).array();
        this.plain = plain;
        this.openRank = openRank;
        this.notes = notes;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] more, int offset, int count) throws IOException {
        byte[] bytes = Arrays.copyOf(undecided, undecided.length + count);
        System.arraycopy(more, offset, bytes, undecided.length, count);
        ByteBuffer fields = ByteBuffer.wrap(bytes);
        int position = 0;
        while (true) {
            int frame = nextMarker(bytes, position);
            plain.write(bytes, position, frame - position);
            position = frame;
            if (bytes.length - frame < HEADER_BYTES) break;
            int length = fields.getShort(frame + Long.BYTES + Integer.BYTES);
            if (bytes.length - frame - HEADER_BYTES < length) break;
            deliver(fields.getInt(frame + Long.BYTES), bytes, frame + HEADER_BYTES, length);
            position += HEADER_BYTES + length;
        }
        undecided = Arrays.copyOfRange(bytes, position, bytes.length);
    }

    @Override
    public void close() throws IOException {
        try (plain) {
            plain.write(undecided);
            for (OutputStream rank : ranks.values()) rank.close();
        }
    }

    /** Where the marker starts, or the part of it that fits before the end; else the end. */
    private int nextMarker(byte[] bytes, int from) {
        for (int i = from; i < bytes.length; i++) {
            if (bytes[i] != marker[0]) continue;
            int length = Math.min(marker.length, bytes.length - i);
            if (Arrays.equals(bytes, i, i + length, marker, 0, length)) return i;
        }
        return bytes.length;
    }

    private void deliver(int channel, byte[] bytes, int offset, int length) throws IOException {
        if (channel == FrameWriter.NOTES) notes.accept(new String(bytes, offset, length, StandardCharsets.UTF_8));
        else ranks.computeIfAbsent(channel, openRank::apply).write(bytes, offset, length);
    }
}
