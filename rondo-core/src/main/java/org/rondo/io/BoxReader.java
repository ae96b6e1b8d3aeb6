package org.rondo.io;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;
import static java.nio.file.StandardOpenOption.READ;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.rondo.DataType;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.bridge.Bridge;
import org.rondo.files.NpyDictionary;

/** One rank's reading of a {@code .npy} file. Ranks read their boxes apart, and only agree on failures. */
final class BoxReader implements AutoCloseable {
    /** Reading across a gap up to this long takes less time than another call would. */
    private static final int SHORT_GAP_BYTES = 16 << 10;

    private static final int SAMPLE_BYTES = 4096;

    final DataType type;
    final long[] shape;
    private final FileChannel file;
    private final NpyDictionary header;

    BoxReader(Path path) throws IOException {
        if (Files.exists(path) && !Files.isRegularFile(path)) throw new IOException("it is not a regular file");
        file = FileChannel.open(path, READ);
        try {
            header = NpyDictionary.read(Channels.newInputStream(file));
            type = NpyTypes.typeOf(header);
            shape = header.shape().stream().mapToLong(Long::longValue).toArray();
            long held = (file.size() - header.headerBytes()) / type.byteSize();
            if (held < Box.whole(shape).count())
                throw new IOException(
                        "the header promises " + Box.describe(shape) + " values, but the file holds " + held);
        } catch (IOException | IllegalArgumentException e) {
            file.close();
            throw e instanceof IOException io ? io : new IOException(e.getMessage(), e);
        }
    }

    /** Collective. No rank's block changes unless every rank's fits. */
    static void readOnAll(Team team, Path path, Block into) throws Together.Failed {
        List<BoxReader> opened = new ArrayList<>();
        String[] fingerprint = {""};
        try {
            Together.onAll(team, () -> {
                if (team.rank() > 0 && !Files.exists(path))
                    throw new IOException("the file that rank 0 sees is missing. All hosts must share its folder");
                opened.add(new BoxReader(path));
                opened.getFirst().checkFits(into);
                fingerprint[0] = opened.getFirst().fingerprint();
            });
            String difference = Together.difference(team, fingerprint[0]);
            if (difference != null) throw new Together.Failed("the ranks see different files: " + difference, null);
            Together.onAll(team, () -> opened.getFirst().read(into));
        } finally {
            opened.forEach(BoxReader::close);
        }
    }

    /** Tells most files of one name apart, for hosts that each have their own. */
    private String fingerprint() throws IOException {
        int length = (int) Math.min(SAMPLE_BYTES, file.size());
        byte[] ends = new byte[2 * length];
        Chunks.read(file, 0, MemorySegment.ofArray(ends).asSlice(0, length));
        Chunks.read(file, file.size() - length, MemorySegment.ofArray(ends).asSlice(length));
        return file.size() + " bytes whose ends have the checksum " + Checksums.hex(Bridge.checksum(Span.of(ends)));
    }

    private void checkFits(Block block) throws IOException {
        if (!type.equals(block.data().type()) || !Arrays.equals(shape, block.box.shape)) {
            throw new IOException("it holds " + type + Box.describe(shape) + ", but the block is part of "
                    + block.data().type() + Box.describe(block.box.shape));
        }
    }

    private void read(Block into) throws IOException {
        boolean isTransposed = header.isFortranOrder() && shape.length > 1;
        Box box = isTransposed ? into.box.reversed() : into.box;
        int bytes = type.byteSize();
        try (Arena arena = Arena.ofConfined()) {
            long capacity = Math.min(Chunks.BYTES / bytes, Box.product(shape));
            MemorySegment window = arena.allocate(capacity * bytes, Long.BYTES);
            MemorySegment staging = arena.allocate(capacity * bytes, Long.BYTES);
            for (long done = 0, count; done < box.count(); done += count) {
                long position = box.position(done);
                count = countToRead(box, done, capacity);
                MemorySegment packed = window.asSlice(0, (box.position(done + count - 1) + 1 - position) * bytes);
                Chunks.read(file, header.headerBytes() + position * bytes, packed);
                if (packed.byteSize() > count * bytes) {
                    packed = staging.asSlice(0, count * bytes);
                    Chunks.copyRuns(box, done, packed, position, window, bytes, false);
                }
                if (!header.order().equals(ByteOrder.nativeOrder())) swapBytes(packed);
                if (isTransposed) spreadColumns(Span.of(packed, type), done, into);
                else into.data().slice(done, count).copyFrom(Span.of(packed, type));
            }
        }
    }

    /** As many as a window holds, or only the rest of a run if a long gap follows it. */
    private long countToRead(Box box, long done, long capacity) {
        long inWindow = box.countBefore(box.position(done) + capacity) - done;
        long inRun = box.run - done % box.run;
        if (inRun >= inWindow) return inWindow;
        long gap = box.position(done + inRun) - box.position(done) - inRun;
        return gap * type.byteSize() > SHORT_GAP_BYTES ? inRun : inWindow;
    }

    private void swapBytes(MemorySegment packed) {
        int bytes = NpyTypes.numberBytes(type);
        if (bytes == 1) return;
        ValueLayout number = bytes == Short.BYTES ? JAVA_SHORT : bytes == Integer.BYTES ? JAVA_INT : JAVA_LONG;
        MemorySegment.copy(packed, number.withOrder(header.order()), 0, packed, number, 0, packed.byteSize() / bytes);
    }

    /** Puts elements that come with the first index running fastest into their row-major places. */
    private static void spreadColumns(Span packed, long ordinal, Block into) {
        long[] extent = into.box.extent;
        long pitch = into.box.count() / extent[0];
        for (long done = 0, length; done < packed.count(); done += length) {
            length = Math.min(packed.count() - done, extent[0] - (ordinal + done) % extent[0]);
            long first = 0;
            long rest = ordinal + done;
            for (long side : extent) {
                first = first * side + rest % side;
                rest /= side;
            }
            into.data().blocks(first, length, 1, pitch).copyFrom(packed.slice(done, length));
        }
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException _) {
            // Nothing was written.
        }
    }
}
