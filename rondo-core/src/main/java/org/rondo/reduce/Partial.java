package org.rondo.reduce;

import org.rondo.memory.Memory;

/** A short partial result and room for another, in arrays on which the kernel works with no further copy. */
public final class Partial {
    private final Kernel kernel;
    private final Object ownArray;
    private final Object otherArray;

    public final Memory own;
    public final Memory other;

    /** It can hold up to this many bytes. */
    public Partial(Operator operator, Element type, int bytes) {
        kernel = operator.kernel(type);
        ownArray = kernel.carrier().newArray(bytes);
        otherArray = kernel.carrier().newArray(bytes);
        own = Memory.of(ownArray);
        other = Memory.of(otherArray);
    }

    /** Combines the two into {@link #own}. */
    public void absorb(boolean otherIsLeft, int bytes) {
        int length = kernel.carrier().index(bytes);
        kernel.combine(otherIsLeft ? otherArray : ownArray, otherIsLeft ? ownArray : otherArray, ownArray, 0, length);
    }
}
