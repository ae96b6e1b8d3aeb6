package org.rondo.reduce;

/** Finds the kernel of a predefined operator. */
final class Kernels {
    private Kernels() {}

    /** The operator must apply to the type. */
    static Kernel of(Builtin operator, Element type) {
        boolean unsigned = type.family() == Element.Family.UNSIGNED;
        return switch (type) {
            case BYTE, UBYTE -> new ByteKernel(operator, unsigned);
            case SHORT, USHORT -> new ShortKernel(operator, unsigned);
            case INT, UINT -> new IntKernel(operator, unsigned);
            case LONG, ULONG -> new LongKernel(operator, unsigned);
            case FLOAT -> new FloatKernel(operator);
            case DOUBLE -> new DoubleKernel(operator);
            case FLOAT_COMPLEX -> operator == Builtin.SUM ? new FloatKernel(operator) : new FloatComplexProductKernel();
            case DOUBLE_COMPLEX ->
                operator == Builtin.SUM ? new DoubleKernel(operator) : new DoubleComplexProductKernel();
            case LONG_DOUBLE, LONG_DOUBLE_COMPLEX, LONG_DOUBLE_INT -> new LongDoubleKernel(operator, type);
            case FLOAT_INT, DOUBLE_INT, LONG_INT, INT_INT, SHORT_INT -> new PairKernel(operator, type);
        };
    }
}
