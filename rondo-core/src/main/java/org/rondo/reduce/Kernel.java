package org.rondo.reduce;

/**
 * One operator's loop over one type. It works on plain arrays at one shared index, because that is the only form of
 * loop that C2 vectorises when arrays may alias. A composite element takes several array entries: a double complex
 * two of a {@code double[]}, a long double two of a {@code long[]}.
 */
public abstract class Kernel {
    private final Carrier carrier;

    protected Kernel(Carrier carrier) {
        this.carrier = carrier;
    }

    final Carrier carrier() {
        return carrier;
    }

    /**
     * Sets {@code out[i]} to {@code left[i] op right[i]} for array indexes from {@code from} up to {@code to}, which
     * cover whole items. {@code out} may be either operand.
     */
    protected abstract void combine(Object left, Object right, Object out, int from, int to);

    /** The same into two arrays. */
    void combineToBoth(Object left, Object right, Object out, Object copy, int from, int to) {
        combine(left, right, out, from, to);
        System.arraycopy(out, from, copy, from, to - from);
    }

    /** Whether it adds array entries of four or eight bytes. */
    boolean isWideSum() {
        return false;
    }
}
