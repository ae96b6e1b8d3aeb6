package org.rondo.reduce;

/** The predefined operators on the three long double types. A result's padding is zero. */
final class LongDoubleKernel extends Kernel {
    private static final int WORDS = 2;

    private final Builtin operator;
    private final Element type;

    LongDoubleKernel(Builtin operator, Element type) {
        super(Carrier.LONG);
        this.operator = operator;
        this.type = type;
    }

    @Override
    protected void combine(Object left, Object right, Object result, int from, int to) {
        long[] a = (long[]) left;
        long[] b = (long[]) right;
        long[] out = (long[]) result;
        if (type == Element.LONG_DOUBLE_INT) {
            for (int i = from; i < to; i += 2 * WORDS) choosePair(a, b, out, i);
        } else if (type == Element.LONG_DOUBLE_COMPLEX && operator == Builtin.PRODUCT) {
            for (int i = from; i < to; i += 2 * WORDS) multiplyComplex(a, b, out, i);
        } else {
            for (int i = from; i < to; i += WORDS) write(out, i, apply(read(a, i), read(b, i)));
        }
    }

    private LongDouble apply(LongDouble a, LongDouble b) {
        return switch (operator) {
            case SUM -> a.add(b);
            case PRODUCT -> a.multiply(b);
            case MIN, MAX -> precedence(a, b) <= 0 ? a : b;
            case LOGICAL_AND -> a.isZero() || b.isZero() ? LongDouble.ZERO : LongDouble.ONE;
            case LOGICAL_OR -> a.isZero() && b.isZero() ? LongDouble.ZERO : LongDouble.ONE;
            default -> throw new AssertionError(operator);
        };
    }

    /** Negative if {@code a} wins, positive if {@code b} does. A NaN beats any number. */
    private int precedence(LongDouble a, LongDouble b) {
        if (a.isNaN() || b.isNaN()) return Boolean.compare(b.isNaN(), a.isNaN());
        return operator == Builtin.MIN || operator == Builtin.MIN_LOC ? a.compare(b) : b.compare(a);
    }

    private void choosePair(long[] a, long[] b, long[] out, int i) {
        int order = precedence(read(a, i), read(b, i));
        long[] winner = order < 0 || (order == 0 && (int) a[i + WORDS] <= (int) b[i + WORDS]) ? a : b;
        write(out, i, read(winner, i));
        out[i + WORDS] = Integer.toUnsignedLong((int) winner[i + WORDS]);
        out[i + WORDS + 1] = 0;
    }

    private static void multiplyComplex(long[] a, long[] b, long[] out, int i) {
        LongDouble aReal = read(a, i);
        LongDouble aImaginary = read(a, i + WORDS);
        LongDouble bReal = read(b, i);
        LongDouble bImaginary = read(b, i + WORDS);
        write(out, i, aReal.multiply(bReal).add(aImaginary.multiply(bImaginary).negate()));
        write(out, i + WORDS, aReal.multiply(bImaginary).add(aImaginary.multiply(bReal)));
    }

    private static LongDouble read(long[] words, int i) {
        return LongDouble.ofWords(words[i], words[i + 1]);
    }

    private static void write(long[] words, int i, LongDouble number) {
        words[i] = number.significand();
        words[i + 1] = number.signAndExponent();
    }
}
