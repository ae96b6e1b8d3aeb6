package org.rondo.runtime;

import org.rondo.memory.Memory;
import org.rondo.reduce.Element;

/** The elements of a span. */
public record Buffer(Memory memory, Element type, long count) {
    public static Buffer of(Memory memory, Element type) {
        return new Buffer(memory, type, memory.size() / type.bytes());
    }

    static Buffer of(byte[] bytes) {
        return of(Memory.of(bytes), Element.BYTE);
    }

    static Buffer of(long[] values) {
        return of(Memory.of(values), Element.LONG);
    }

    @Override
    public String toString() {
        return type + "[" + count + "]";
    }
}
