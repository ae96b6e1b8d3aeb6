package org.rondo.collective;

import java.util.StringJoiner;
import org.rondo.fault.LibraryCall;
import org.rondo.reduce.Element;
import org.rondo.reduce.Operator;

/**
 * Packs what all ranks of a collective must agree on into one word: operation, type, root and operator. In a step of a
 * library call, the operator's bits stand for that call too.
 */
@SuppressWarnings("EnumOrdinal") // A signature never leaves its job.
final class Signature {
    private static final int TYPE_SHIFT = 6;
    private static final int LIBRARY_SHIFT = 11;
    private static final int ROOT_SHIFT = 12;
    private static final int OPERATOR_SHIFT = 32;

    private Signature() {}

    static long of(Collective collective, Element type, int root, int operator) {
        return collective.ordinal()
                | (long) type.code() << TYPE_SHIFT
                | (long) root << ROOT_SHIFT
                | (long) operator << OPERATOR_SHIFT;
    }

    static long within(long signature, LibraryCall library) {
        return Integer.toUnsignedLong((int) signature | (1 << LIBRARY_SHIFT))
                | ((long) library.mix(operator(signature)) << OPERATOR_SHIFT);
    }

    static boolean isOfLibrary(long signature) {
        return (signature & (1 << LIBRARY_SHIFT)) != 0;
    }

    private static Collective collective(long signature) {
        return Collective.values()[(int) signature & ((1 << TYPE_SHIFT) - 1)];
    }

    private static Element type(long signature) {
        return Element.ofCode(((int) signature & ((1 << LIBRARY_SHIFT) - 1)) >> TYPE_SHIFT);
    }

    private static int root(long signature) {
        return (int) signature >>> ROOT_SHIFT;
    }

    private static int operator(long signature) {
        return (int) (signature >> OPERATOR_SHIFT);
    }

    /** Names the first thing that differs. With equal signatures, that is the count. */
    static String difference(long one, long other) {
        if (collective(one) != collective(other) || isOfLibrary(one) != isOfLibrary(other)) return "operation";
        if (collective(one) == Collective.SUBTEAM) return "ranks";
        if (root(one) != root(other)) return collective(one) == Collective.SHIFT ? "distance" : "root";
        if (isOfLibrary(one) && one != other) return "operation or the objects";
        if (type(one) != type(other)) return "type";
        return operator(one) != operator(other) ? "operator" : "count";
    }

    static String name(long signature) {
        return collective(signature).label();
    }

    /** Such as {@code reduce(4 DOUBLE, SUM, root 0)}. {@code own} is the reporting rank's call. */
    static String describe(long signature, long wholeBytes, long partBytes, Call own) {
        Collective collective = collective(signature);

        if (isOfLibrary(signature)) return "a library call";
        Element type = type(signature);
        StringJoiner arguments = new StringJoiner(", ", collective.label() + "(", ")");
        if (collective.carriesUserData()) {
            String whole = wholeBytes / type.bytes() + " " + type;
            if (partBytes == Call.ABSENT) arguments.add(whole);
            else arguments.add("part of " + partBytes / type.bytes() + " " + type);
            if (partBytes != Call.ABSENT && wholeBytes != Call.ABSENT) arguments.add("whole of " + whole);
            int operator = operator(signature);
            Operator known = own.operator;
            if (operator != 0) {
                arguments.add(known != null && known.code() == operator ? known.name() : Operator.describe(operator));
            }
        } else if (collective == Collective.ALL_GATHER_SIZES
                || collective == Collective.WINDOW_REGIONS
                || collective == Collective.PARTITIONED_ALL_TO_ALL
                || collective == Collective.ALL_TO_ALL_SIZES) {
            arguments.add(type.name());
        }
        if (collective.pattern().hasRoot()) arguments.add("root " + root(signature));
        if (collective == Collective.SHIFT) arguments.add("distance " + root(signature));
        return arguments.toString();
    }
}
