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
            default -> throw new UnsupportedOperationException("No kernel for " + type);
        };
    }
}
