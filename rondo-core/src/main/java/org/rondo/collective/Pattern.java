package org.rondo.collective;

/** The ways in which a collective moves data. Several of a team's calls share each. */
enum Pattern {
    BARRIER,
    SHIFT,
    BROADCAST,
    REDUCE,
    ALL_REDUCE,
    SCAN,
    EXCLUSIVE_SCAN,
    GATHER,
    SCATTER,
    ALL_GATHER,
    REDUCE_SCATTER,
    ALL_TO_ALL,
    UNEVEN_ALL_TO_ALL;

    /** Whether each rank has a part, of any size, of one whole. */
    boolean hasParts() {
        return this == GATHER || this == SCATTER || this == ALL_GATHER || this == REDUCE_SCATTER;
    }

    boolean hasRoot() {
        return this == BROADCAST || this == REDUCE || this == GATHER || this == SCATTER;
    }
}
