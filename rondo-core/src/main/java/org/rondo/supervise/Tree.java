package org.rondo.supervise;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * One rank's neighbours in a tree over some ranks, whose root is the first. With 10,000 ranks it is four levels deep.
 *
 * @param parent negative at the root
 */
record Tree(int parent, List<Integer> children) {
    private static final int FAN_OUT = 16;

    /** {@code members} gives the rank at each of {@code size} places. */
    static Tree at(int place, int size, IntUnaryOperator members) {
        int firstChild = place * FAN_OUT + 1;
        return new Tree(
                place == 0 ? -1 : members.applyAsInt((place - 1) / FAN_OUT),
                IntStream.range(firstChild, Math.min(size, firstChild + FAN_OUT))
                        .map(members)
                        .boxed()
                        .toList());
    }

    boolean isRoot() {
        return parent < 0;
    }
}
