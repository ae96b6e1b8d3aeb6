package org.rondo.io;

import static java.nio.file.StandardOpenOption.READ;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import org.rondo.Partition;
import org.rondo.Span;
import org.rondo.Team;

/** The CRC-32C of a whole file, of which each rank sees one stretch. It is the same for any number of ranks. */
final class Checksums {
    /** Castagnoli's polynomial, with x⁰ in the highest bit. */
    private static final int POLYNOMIAL = 0x82F63B78;

    private static final int X_TO_THE_8 = 1 << 23;

    private Checksums() {}

    static String hex(long checksum) {
        return HexFormat.of().toHexDigits((int) checksum);
    }

    /** Collective. Each rank reads an even share of a file, which must have this size. */
    static long ofFile(Team team, Path file, long size) throws Together.Failed {
        Partition shares = Partition.even(size, team.size());
        CRC32C sum = new CRC32C();
        Together.onAll(team, () -> {
            try (FileChannel channel = FileChannel.open(file, READ);
                    Arena arena = Arena.ofConfined()) {
                if (channel.size() != size)
                    throw new IOException("it has " + channel.size() + " bytes in place of " + size);
                MemorySegment buffer = arena.allocate(Math.min(Chunks.BYTES, size));
                for (long at = shares.start(team.rank()); at < shares.end(team.rank()); at += Chunks.BYTES) {
                    MemorySegment piece = buffer.asSlice(0, Math.min(Chunks.BYTES, shares.end(team.rank()) - at));
                    Chunks.read(channel, at, piece);
                    sum.update(piece.asByteBuffer());
                }
            }
        });
        return combine(team, sum.getValue(), shares.count(team.rank()));
    }

    /** Collective. The checksum of the ranks' stretches, one after another. */
    static long combine(Team team, long checksum, long bytes) {
        long[] all =
                team.allGather(Span.of(new long[] {checksum, bytes})).data().toLongArray();
        int whole = 0;
        for (int at = 0; at < all.length; at += 2) whole = shift(whole, all[at + 1]) ^ (int) all[at];
        return Integer.toUnsignedLong(whole);
    }

    /** A checksum is a remainder, so what follows it multiplies it by x for each bit. */
    private static int shift(int checksum, long bytes) {
        for (int power = X_TO_THE_8; bytes > 0; bytes /= 2, power = multiply(power, power)) {
            if (bytes % 2 == 1) checksum = multiply(checksum, power);
        }
        return checksum;
    }

    private static int multiply(int left, int right) {
        int product = 0;
        for (; left != 0; left <<= 1) {
            if (left < 0) product ^= right;
            right = (right >>> 1) ^ ((right & 1) == 0 ? 0 : POLYNOMIAL);
        }
        return product;
    }
}
