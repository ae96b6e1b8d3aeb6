package org.rondo.window;

import org.jspecify.annotations.Nullable;
import org.rondo.reduce.Element;
import org.rondo.reduce.Operator;

/**
 * An atomic change to each element of a range.
 *
 * @param operator a predefined one, for {@link Kind#COMBINE} alone
 */
public record Update(Kind kind, Element type, @Nullable Operator operator) {
    private static final Kind[] KINDS = Kind.values();
    private static final int FIELD_BITS = 8;
    private static final int FIELD = (1 << FIELD_BITS) - 1;

    public enum Kind {
        COMBINE,
        REPLACE,
        /** It has no operand. */
        READ,
        /** The range is one value. The operand is the value that it must have, and then its new one. */
        COMPARE_AND_EXCHANGE
    }

    @SuppressWarnings("EnumOrdinal") // A code never leaves its job.
    long code() {
        return ((operator == null ? 0L : operator.code()) << FIELD_BITS | type.code()) << FIELD_BITS | kind.ordinal();
    }

    static Update ofCode(long code) {
        int operator = (int) (code >> (2 * FIELD_BITS));
        return new Update(
                KINDS[(int) code & FIELD],
                Element.ofCode((int) (code >> FIELD_BITS) & FIELD),
                operator == 0 ? null : Operator.predefined(operator));
    }
}
