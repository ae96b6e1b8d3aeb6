package org.rondo.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.IdentityHashMap;

/** Native memory of this process, in an arena per allocation so that each can be freed alone. */
public final class NativeSpans {
    private static final int ALIGNMENT = 64;

    /** Ranks that are threads take turns, so that each check sees what the others have taken. */
    private static final Object BUDGET_LOCK = new Object();

    private final IdentityHashMap<Memory, Arena> arenas = new IdentityHashMap<>();
    private final AddressSpace owner;
    private final Source source;

    /** Does the work of {@link Arena#allocate(long, long)}. */
    public interface Source {
        MemorySegment allocate(Arena arena, long bytes, long alignment);
    }

    public NativeSpans() {
        this(new AddressSpace(), new Plain());
    }

    public NativeSpans(AddressSpace owner, Source source) {
        this.owner = owner;
        this.source = source;
    }

    /** Not a lambda, whose linking would slow the start of every job. */
    private record Plain() implements Source {
        @Override
        public MemorySegment allocate(Arena arena, long bytes, long alignment) {
            return arena.allocate(bytes, alignment);
        }
    }

    /** The result's address is the native one. */
    @SuppressWarnings("MustBeClosedChecker") // free closes it.
    public synchronized Memory allocate(long bytes) {
        Arena arena = Arena.ofShared();
        MemorySegment segment;
        if (bytes < MemoryBudget.CHECKED_BYTES) {
            MemoryBudget.check(bytes, bytes);
            segment = take(arena, bytes);
        } else {
            synchronized (BUDGET_LOCK) {
                MemoryBudget.check(bytes, bytes);
                segment = take(arena, bytes);
            }
        }
        Memory memory = owner.at(segment.address(), segment);
        arenas.put(memory, arena);
        return memory;
    }

    private MemorySegment take(Arena arena, long bytes) {
        try {
            // Even an empty span gets an address of its own.
            return source.allocate(arena, Math.max(1, bytes), ALIGNMENT).asSlice(0, bytes);
        } catch (OutOfMemoryError refused) {
            throw MemoryBudget.refusal(bytes, "the system refused");
        }
    }

    public synchronized boolean holds(Memory memory) {
        return arenas.containsKey(memory);
    }

    public synchronized void free(Memory memory) {
        Arena arena = arenas.get(memory);
        if (arena != null) arena.close();
        if (arenas.remove(memory) != null) MemoryBudget.credit(memory.size());
    }

    /** Frees what a failed rank left behind, but for memory that a native call of an abandoned thread still holds. */
    public synchronized void freeAll() {
        for (Arena arena : arenas.values()) {
            try {
                arena.close();
            } catch (IllegalStateException inUse) {
                // Leaking it is the only safe course, and the job's own failure is the one to report.
            }
        }
        arenas.clear();
    }
}
