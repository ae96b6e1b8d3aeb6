package org.rondo.reduce;

/**
 * {@code MIN_LOC} and {@code MAX_LOC} on the pairs whose value fits a word. A pair of 8 bytes has its index in the upper
 * half of its one word, and a pair of 16 bytes in the lower half of its second. A result's padding is zero.
 */
final class PairKernel extends Kernel {
    private final Element value;
    private final long valueMask;

    /** All ones for {@code MAX_LOC}: inverting the bits of a key reverses the order. */
    private final long reversal;

    PairKernel(Builtin operator, Element type) {
        super(Carrier.LONG);
        this.value = type.value();
        this.valueMask = -1L >>> (Long.SIZE - Byte.SIZE * value.bytes());
        this.reversal = operator == Builtin.MAX_LOC ? -1 : 0;
    }

    @Override
    protected void combine(Object left, Object right, Object result, int from, int to) {
        long[] a = (long[]) left;
        long[] b = (long[]) right;
        long[] out = (long[]) result;
        if (value.bytes() < Long.BYTES) {
            long mask = (-1L << Integer.SIZE) | valueMask;
            for (int i = from; i < to; i++) {
                boolean first = wins(a[i], (int) (a[i] >> Integer.SIZE), b[i], (int) (b[i] >> Integer.SIZE));
                out[i] = (first ? a[i] : b[i]) & mask;
            }
        } else {
            for (int i = from; i < to; i += 2) {
                long[] winner = wins(a[i], (int) a[i + 1], b[i], (int) b[i + 1]) ? a : b;
                out[i] = winner[i];
                out[i + 1] = Integer.toUnsignedLong((int) winner[i + 1]);
            }
        }
    }

    private boolean wins(long word, int index, long otherWord, int otherIndex) {
        long key = key(word);
        long otherKey = key(otherWord);
        return key < otherKey || (key == otherKey && index <= otherIndex);
    }

    /** A number that is the smaller for the value that wins. */
    private long key(long word) {
        if (value == Element.DOUBLE) return floatingKey(Double.longBitsToDouble(word));
        if (value == Element.FLOAT) return floatingKey(Float.intBitsToFloat((int) word));
        return (word << Long.numberOfLeadingZeros(valueMask)) ^ reversal;
    }

    /** A NaN beats any number, and -0 is less than 0. */
    private long floatingKey(double number) {
        if (Double.isNaN(number)) return Long.MIN_VALUE;
        long bits = Double.doubleToRawLongBits(number);
        return bits ^ (bits >> 63 >>> 1) ^ reversal;
    }
}
