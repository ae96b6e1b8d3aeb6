package org.rondo.nativelib;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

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
        static final MethodHandle ALLOCATE = Libc.link("memalign", ADDRESS, JAVA_LONG, JAVA_LONG);
        static final MethodHandle ADVISE = Libc.link("madvise", JAVA_INT, ADDRESS, JAVA_LONG, JAVA_INT);
        static final MethodHandle FREE = Linker.nativeLinker()
                .downcallHandle(
                        Linker.nativeLinker().defaultLookup().findOrThrow("free"), FunctionDescriptor.ofVoid(ADDRESS));
    }

    private HugePages() {}

    /** Like {@link Arena#allocate(long, long)}, which would touch the pages before the kernel could be asked. */
    public static MemorySegment allocate(Arena arena, long bytes, long alignment) {
        if (!LINUX || bytes < PAGE_BYTES) return arena.allocate(bytes, alignment);
        MemorySegment start = (MemorySegment) Libc.call(Calls.ALLOCATE, PAGE_BYTES, bytes);
        if (start.address() == 0) throw new OutOfMemoryError("Unable to allocate " + bytes + " bytes");
        // A refusal costs only speed.
        Libc.call(Calls.ADVISE, start, bytes & -PAGE_BYTES, MADV_HUGEPAGE);
        return start.reinterpret(bytes, arena, dead -> Libc.call(Calls.FREE, dead))
                .fill((byte) 0);
    }
}
