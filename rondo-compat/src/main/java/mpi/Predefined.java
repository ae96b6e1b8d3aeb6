package mpi;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;
import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import org.rondo.Op;
import org.rondo.Span;

/** MPI's operators, the types that each applies to, and the three that the core has in no fitting form. */
enum Predefined {
    MAX,
    MIN,
    SUM,
    PROD,
    LAND,
    LOR,
    LXOR,
    BAND,
    BOR,
    BXOR,
    MINLOC,
    MAXLOC,
    REPLACE,
    NO_OP;

    Op on(Datatype type) {
        if (!appliesTo(type)) throw new MPIException(MPI.ERR_OP, "MPI_" + this + " does not apply to " + type);
        return switch (this) {
            case MAX -> Op.MAX;
            case MIN -> Op.MIN;
            case SUM -> Op.SUM;
            case PROD -> Op.PRODUCT;
            case LAND -> Op.LOGICAL_AND;
            case LOR -> Op.LOGICAL_OR;
            case LXOR -> Op.of(name(), 1, Predefined::differ);
            case BAND -> Op.AND;
            case BOR -> Op.OR;
            case BXOR -> Op.XOR;
            case MINLOC, MAXLOC -> locator(requireNonNull(type.compound), type.base.width);
            case REPLACE, NO_OP -> throw new MPIException(MPI.ERR_OP, "MPI_" + this + " is only for windows");
        };
    }

    private boolean appliesTo(Datatype type) {
        Base base = type.base;
        boolean integer =
                base == Base.INT || base == Base.LONG || base == Base.SHORT || base == Base.BYTE || base == Base.CHAR;
        boolean number = integer || base == Base.DOUBLE || base == Base.FLOAT;
        boolean complex = type.compound != null && type.compound.complex();
        return switch (this) {
            case SUM, PROD -> number;
            case MAX, MIN -> (number && !complex) || base == Base.BOOLEAN;
            case LAND, LOR, LXOR, BAND, BOR, BXOR -> integer || base == Base.BOOLEAN;
            case MINLOC, MAXLOC -> type.compound != null && !complex;
            case REPLACE, NO_OP -> true;
        };
    }

    private static void differ(Span left, Span right) {
        right.setInt(0, (left.getLong(0) != 0) != (right.getLong(0) != 0) ? 1 : 0);
    }

    /** The core's pairs are padded and have an {@code int} index, while these are packed and may have any. */
    private Op locator(Datatype.Compound pair, int elementBytes) {
        int indexAt = pair.first().width;
        return Op.of(name(), (indexAt + pair.second().width) / elementBytes, (left, right) -> {
            int order = compare(pair.first(), left.segment(), right.segment(), 0);
            boolean leftWins = order == 0
                    ? compare(pair.second(), left.segment(), right.segment(), indexAt) < 0
                    : (order < 0) == (this == MINLOC);
            if (leftWins) right.copyFrom(left);
        });
    }

    /** Adding 0 makes the two zeros equal. */
    private static int compare(Base base, MemorySegment a, MemorySegment b, long at) {
        return switch (base) {
            case SHORT -> Short.compare(a.get(JAVA_SHORT_UNALIGNED, at), b.get(JAVA_SHORT_UNALIGNED, at));
            case INT -> Integer.compare(a.get(JAVA_INT_UNALIGNED, at), b.get(JAVA_INT_UNALIGNED, at));
            case LONG -> Long.compare(a.get(JAVA_LONG_UNALIGNED, at), b.get(JAVA_LONG_UNALIGNED, at));
            case FLOAT -> Float.compare(a.get(JAVA_FLOAT_UNALIGNED, at) + 0f, b.get(JAVA_FLOAT_UNALIGNED, at) + 0f);
            default -> Double.compare(a.get(JAVA_DOUBLE_UNALIGNED, at) + 0.0, b.get(JAVA_DOUBLE_UNALIGNED, at) + 0.0);
        };
    }
}
