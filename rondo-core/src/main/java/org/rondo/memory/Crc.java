package org.rondo.memory;

import java.util.zip.CRC32C;

/** The CRC-32C of memory of any kind, which it reads in pieces. */
public final class Crc {
    private static final int PIECE_BYTES = 1 << 16;

    private Crc() {}

    public static long of(Memory data) {
        CRC32C sum = new CRC32C();
        byte[] piece = new byte[(int) Math.min(PIECE_BYTES, data.size())];
        Memory copy = Memory.of(piece);
        for (long done = 0; done < data.size(); done += piece.length) {
            int bytes = (int) Math.min(piece.length, data.size() - done);
            Memory.copy(data, done, copy, 0, bytes);
            sum.update(piece, 0, bytes);
        }
        return sum.getValue();
    }
}
