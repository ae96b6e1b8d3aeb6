package org.rondo.nativelib;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Native memory in huge pages, where Linux grants them. An MPI library has the kernel pin each page of a large message,
 * which with small pages takes a third of the message's time.
 */
@SuppressWarnings("restricted")
public final class HugePages {
    private static final long PAGE_BYTES = 2 << 20;
    private static final boolean LINUX = System.getProperty("os.name").equals("Linux");
    private static final int MADV_HUGEPAGE = 14;

    private static final class Calls {
        static final WordFunction ALLOCATE = Libc.function("memalign");
        static final WordFunction ADVISE = Libc.function("madvise");
        static final WordFunction FREE = Libc.function("free");
    }

    private HugePages() {}

    /** Like {@link Arena#allocate(long, long)}, which would touch the pages before the kernel could be asked. */
    public static MemorySegment allocate(Arena arena, long bytes, long alignment) {
        if (!LINUX || bytes < PAGE_BYTES) return arena.allocate(bytes, alignment);
        MemorySegment start = MemorySegment.ofAddress(Calls.ALLOCATE.call(PAGE_BYTES, bytes));
        if (start.address() == 0) throw new OutOfMemoryError("Unable to allocate " + bytes + " bytes");
        // A refusal costs only speed.
        Calls.ADVISE.call(start.address(), bytes & -PAGE_BYTES, MADV_HUGEPAGE);
        return start.reinterpret(bytes, arena, dead -> Calls.FREE.call(dead.address()))
                .fill((byte) 0);
    }
}
