package org.rondo.reduce;

import org.rondo.reduce.Element.Family;

/** The predefined operators, and the types that each applies to. */
public enum Builtin {
    SUM,
    PRODUCT,
    MIN,
    MAX,
    AND,
    OR,
    XOR,
    LOGICAL_AND,
    LOGICAL_OR,
    MIN_LOC,
    MAX_LOC;

    public boolean appliesTo(Element type) {
        Family family = type.family();
        boolean integer = family == Family.SIGNED || family == Family.UNSIGNED;
        return switch (this) {
            case SUM, PRODUCT -> family != Family.PAIR;
            case MIN, MAX, LOGICAL_AND, LOGICAL_OR -> integer || family == Family.REAL;
            case AND, OR, XOR -> integer;
            case MIN_LOC, MAX_LOC -> family == Family.PAIR;
        };
    }

    boolean isLogical() {
        return this == LOGICAL_AND || this == LOGICAL_OR;
    }
}
