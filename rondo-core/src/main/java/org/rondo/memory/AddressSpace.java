package org.rondo.memory;

import java.lang.foreign.MemorySegment;

/**
 * The owner of native memory that is reached by its address, past the JDK's checks: a job's file, or the memory that a
 * rank lends to MPI. An address means nothing to any other owner, and only its own keeps the memory alive meanwhile.
 */
public final class AddressSpace {
    /** Views memory of this owner. */
    public Memory at(long address, MemorySegment segment) {
        return new Memory(segment, this, address, null);
    }
}
