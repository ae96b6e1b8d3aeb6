package mpi;

import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes the buffers of {@link MPI#newByteBuffer}. Any may become a window, so they lie where the host's other ranks can
 * reach them while there is room.
 */
final class DirectBuffers {
    private static final int MIN_PURGE = 64;

    /** A slice or view keeps the buffer from which it was made alive, but does not tell which that is. */
    private static final List<WeakReference<ByteBuffer>> made = new ArrayList<>();

    private static int purgeAt = MIN_PURGE;

    /** Null before {@code Init}. */
    private static volatile @Nullable LongFunction<@Nullable MemorySegment> reachable;

    private DirectBuffers() {}

    static void drawOn(LongFunction<@Nullable MemorySegment> source) {
        reachable = source;
    }

    static ByteBuffer allocate(int bytes) {
        LongFunction<@Nullable MemorySegment> source = reachable;
        MemorySegment shared = source == null || bytes <= 0 ? null : source.apply(bytes);
        ByteBuffer buffer = shared == null ? ByteBuffer.allocateDirect(bytes) : shared.asByteBuffer();
        remember(buffer);
        return buffer;
    }

    private static synchronized void remember(ByteBuffer buffer) {
        if (made.size() == purgeAt) {
            made.removeIf(reference -> reference.refersTo(null));
            purgeAt = Math.max(MIN_PURGE, 2 * made.size());
        }
        made.add(new WeakReference<>(buffer));
    }

    /** The whole of the buffer from {@link #allocate} that a slice lies in, if there is one. */
    static synchronized @Nullable MemorySegment around(MemorySegment slice) {
        for (WeakReference<ByteBuffer> reference : made.reversed()) {
            ByteBuffer buffer = reference.get();
            if (buffer == null) continue;
            MemorySegment whole = Storage.segmentOf(buffer);
            long offset = slice.address() - whole.address();
            if (offset > 0 && offset + slice.byteSize() <= whole.byteSize()) return whole;
        }
        return null;
    }
}
