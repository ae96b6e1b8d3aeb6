package org.rondo.nativelib;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;

/** Finds the words through which a loaded 64-bit ELF library calls the functions that it imports. */
@SuppressWarnings("restricted")
final class ImportTable {
    private static final WordFunction DLINFO = Libc.function("dlinfo");
    private static final int RTLD_DI_LINKMAP = 2;

    private static final long LINK_MAP_BASE = 0;
    private static final long LINK_MAP_DYNAMIC = 16;

    private static final long DT_NULL = 0;
    private static final long DT_PLTRELSZ = 2;
    private static final long DT_STRTAB = 5;
    private static final long DT_SYMTAB = 6;
    private static final long DT_JMPREL = 23;

    private static final long DYNAMIC_BYTES = 16;
    private static final long RELOCATION_BYTES = 24;
    private static final long SYMBOL_BYTES = 24;

    private static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private final long base;
    private final Map<Long, Long> dynamic = new HashMap<>();

    private ImportTable(long linkMap) {
        base = word(linkMap + LINK_MAP_BASE);
        for (long entry = word(linkMap + LINK_MAP_DYNAMIC); word(entry) != DT_NULL; entry += DYNAMIC_BYTES) {
            dynamic.put(word(entry), word(entry + Long.BYTES));
        }
    }

    /** The address of the word for each function, by name, of a library that the caller holds open. */
    static Map<String, Long> of(MemorySegment library) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment linkMap = arena.allocate(JAVA_LONG);
            if ((int) DLINFO.call(library.address(), RTLD_DI_LINKMAP, linkMap.address()) != 0) return Map.of();
            return new ImportTable(linkMap.get(JAVA_LONG, 0)).slots();
        }
    }

    private Map<String, Long> slots() {
        Map<String, Long> slots = new HashMap<>();
        long first = address(DT_JMPREL);
        long end = first + dynamic.getOrDefault(DT_PLTRELSZ, 0L);
        for (long relocation = first; relocation < end; relocation += RELOCATION_BYTES) {
            long symbol = address(DT_SYMTAB) + (word(relocation + Long.BYTES) >>> Integer.SIZE) * SYMBOL_BYTES;
            long name = address(DT_STRTAB) + Integer.toUnsignedLong(MEMORY.get(JAVA_INT, symbol));
            slots.put(MEMORY.getString(name), base + word(relocation));
        }
        return slots;
    }

    /** glibc has added the base to these entries; musl has not. */
    private long address(long tag) {
        long value = dynamic.getOrDefault(tag, 0L);
        return value < base ? base + value : value;
    }

    private static long word(long address) {
        return MEMORY.get(JAVA_LONG, address);
    }
}
