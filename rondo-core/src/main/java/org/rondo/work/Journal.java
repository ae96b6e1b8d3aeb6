package org.rondo.work;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.zip.CRC32C;
import org.rondo.files.Draft;
import org.rondo.files.JobLock;

/**
 * The results of a pool in a file that only grows, in the format that {@code docs/work.md} states. It uses no channel,
 * which a task's interrupt would close.
 */
@SuppressWarnings("ByteBufferBackingArray") // Each wraps a whole array.
final class Journal implements Closeable {
    private static final byte[] MAGIC = "RONDOJNL".getBytes(US_ASCII);
    private static final int VERSION = 1;
    private static final int CHECKSUM_BYTES = Integer.BYTES;
    private static final int HEADER_BYTES = MAGIC.length + 2 * Integer.BYTES + CHECKSUM_BYTES;
    private static final int HEAD_BYTES = 2 * Integer.BYTES + CHECKSUM_BYTES;
    private static final int MOST_RESULT_BYTES = Integer.MAX_VALUE - 64;

    /** A killed job loses nothing that it has written. This is for a host that loses its power. */
    private static final long SYNC_NANOS = 5_000_000_000L;

    interface Replay {
        void accept(int index, byte[] result) throws IOException;
    }

    private final int count;
    private final JobLock lock;
    private final RandomAccessFile file;
    private long syncedAt = System.nanoTime();
    private boolean unsynced;

    Journal(Path path, int count) throws IOException {
        this.count = count;
        Path target = Draft.followLinks(path);
        if (Files.exists(target) && !Files.isRegularFile(target)) throw new IOException("it is not a regular file");
        Path folder = target.getParent();
        if (folder != null && !Files.isDirectory(folder)) Files.createDirectories(folder);
        lock = JobLock.take(target, new Object(), "journal");
        try {
            file = new RandomAccessFile(target.toFile(), "rw");
        } catch (IOException e) {
            lock.release();
            throw e;
        }
    }

    /** Gives each result to {@code replay} and returns their indexes. A file that is refused is left as it was. */
    BitSet resume(Replay replay) throws IOException {
        // Damage is found before any result is used.
        long whole = scan(new BitSet(), (_, _) -> {});
        BitSet done = new BitSet();
        scan(done, replay);
        if (whole < file.length()) file.setLength(whole);
        file.seek(whole);
        if (whole == 0) {
            write(header());
            // Zeros in its place could not be told from a file of another kind.
            sync();
        }
        return done;
    }

    private byte[] header() {
        ByteBuffer header =
                buffer(new byte[HEADER_BYTES]).put(MAGIC).putInt(VERSION).putInt(count);
        return seal(header, 0).array();
    }

    /** Returns the length of what is not torn. */
    private long scan(BitSet done, Replay replay) throws IOException {
        long length = file.length();
        file.seek(0);
        // It shares the file's descriptor, and so is closed with it.
        InputStream in = new BufferedInputStream(new FileInputStream(file.getFD()));
        if (!checkHeader(in.readNBytes(HEADER_BYTES))) return 0;
        for (long at = HEADER_BYTES; ; ) {
            byte[] head = in.readNBytes(HEAD_BYTES);
            if (head.length < HEAD_BYTES || isTorn(head, in, at)) return at;
            int index = buffer(head).getInt(0);
            int size = buffer(head).getInt(Integer.BYTES);
            if (index < 0 || index >= count || done.get(index) || size < 0 || size > MOST_RESULT_BYTES)
                throw damage(at);
            long end = at + HEAD_BYTES + size + CHECKSUM_BYTES;
            if (end > length) return at;
            byte[] body = new byte[size + CHECKSUM_BYTES];
            if (in.readNBytes(body, 0, body.length) < body.length || isTorn(body, in, at)) return at;
            replay.accept(index, Arrays.copyOf(body, size));
            done.set(index);
            at = end;
        }
    }

    /** Returns false if it was never finished. */
    private boolean checkHeader(byte[] found) throws IOException {
        int differs = Arrays.mismatch(found, header());
        if (differs < 0) return true;
        if (differs == found.length) return false;
        if (differs < MAGIC.length) throw new IOException("it is not a journal of tasks");
        if (found.length < HEADER_BYTES) throw damage(0);
        int version = buffer(found).getInt(MAGIC.length);
        if (!isSealed(found)) throw damage(0);
        if (version != VERSION) throw new IOException("it has format version " + version + ", and needs a later Rondo");
        throw new IOException("it is of " + buffer(found).getInt(MAGIC.length + Integer.BYTES)
                + " tasks, but this pool has " + count + ". Use another file, or delete it to start afresh");
    }

    /** After a loss of power, a file can end in zeros where its last writes should be. */
    private static boolean isTorn(byte[] part, InputStream rest, long at) throws IOException {
        if (isSealed(part)) return false;
        if (part[part.length - 1] != 0) throw damage(at);
        for (int next; (next = rest.read()) >= 0; ) {
            if (next != 0) throw damage(at);
        }
        return true;
    }

    private static IOException damage(long at) {
        return new IOException(
                "it is damaged at byte " + at + ". Cut it to that length to keep the results before, or delete it");
    }

    void append(int index, byte[] result) throws IOException {
        if (result.length > MOST_RESULT_BYTES) throw new IOException("a result must be smaller than 2 GiB");
        ByteBuffer record = buffer(new byte[HEAD_BYTES + result.length + CHECKSUM_BYTES]);
        seal(record.putInt(index).putInt(result.length), 0);
        write(seal(record.put(result), HEAD_BYTES).array());
        if (System.nanoTime() - syncedAt > SYNC_NANOS) sync();
    }

    private void write(byte[] bytes) throws IOException {
        unsynced = true;
        file.write(bytes);
    }

    private void sync() throws IOException {
        file.getFD().sync();
        syncedAt = System.nanoTime();
        unsynced = false;
    }

    @Override
    public void close() throws IOException {
        try (file) {
            if (unsynced) sync();
        } finally {
            lock.release();
        }
    }

    private static ByteBuffer buffer(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
    }

    /** Adds the checksum of what has been put since {@code start}. */
    private static ByteBuffer seal(ByteBuffer part, int start) {
        return part.putInt(checksum(part.array(), start, part.position()));
    }

    private static boolean isSealed(byte[] part) {
        int end = part.length - CHECKSUM_BYTES;
        return buffer(part).getInt(end) == checksum(part, 0, end);
    }

    private static int checksum(byte[] bytes, int start, int end) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, start, end - start);
        return (int) crc.getValue();
    }
}
