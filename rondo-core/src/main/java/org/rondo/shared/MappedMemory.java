package org.rondo.shared;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import org.rondo.backend.SharedMemory;
import org.rondo.memory.AddressSpace;
import org.rondo.memory.Memory;

/** Shared memory that is one file, which every rank maps whole. An address or a token is an offset in the file. */
abstract class MappedMemory implements SharedMemory {
    final AddressSpace space = new AddressSpace();
    final Memory file;
    final MemorySegment segment;

    MappedMemory(Memory mapped) {
        this.segment = requireNonNull(mapped.segment());
        this.file = space.at(0, segment);
    }

    @Override
    public final Memory view(long address, long bytes) {
        return file.slice(address, bytes);
    }

    @Override
    public final void withdraw(long token) {}

    @Override
    public final Memory exposedMemory(int owner, long token) {
        return file;
    }

    @Override
    public final long exposedOffset(long token) {
        return token;
    }
}
