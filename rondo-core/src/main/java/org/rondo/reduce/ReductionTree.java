package org.rondo.reduce;

import java.util.ArrayList;
import java.util.List;

/**
 * The fixed order of reductions: a binomial tree over the ranks of a team. Neighbours are combined first, then
 * neighbouring results, and an odd last one is carried up. So each {@link Subtree} is an aligned block of a power of two
 * of ranks, cut short only by the end of the team, and only such a block may be combined early.
 */
public final class ReductionTree {
    /** The ranks from {@code first} up to {@code end}. */
    public record Subtree(int first, int end) {}

    /**
     * How to combine the results of some subtrees as far as the order allows. Each is pushed on a stack in turn, after
     * which the top two entries are combined as often as {@code merges} says. The stack then holds the {@code results}.
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Folding(int[] merges, List<Subtree> results) {}

    private ReductionTree() {}

    /** How many of a subtree's ranks, if it has at least two, are in its left half. */
    public static int leftSize(int ranks) {
        return Integer.highestOneBit(ranks - 1);
    }

    /** The size, if the team did not end, of the largest subtree that starts at a rank. Its parent starts that far before. */
    public static int span(int rank, int size) {
        return rank == 0 ? Integer.highestOneBit(2 * size - 1) : Integer.lowestOneBit(rank);
    }

    /** The rank that has this one's place in the sibling of its subtree of {@code span} ranks. */
    public static int partner(int rank, int span) {
        return rank ^ span;
    }

    /** The {@link Folding#merges} after a rank, where all of {@code size} are pushed alone. */
    public static int mergesAfter(int rank, int size) {
        return rank == size - 1 ? Integer.bitCount(rank) : Integer.numberOfTrailingZeros(rank + 1);
    }

    /** The subtrees must be in ascending order, and apart. */
    public static Folding fold(List<Subtree> subtrees, int size) {
        int[] merges = new int[subtrees.size()];
        List<Subtree> stack = new ArrayList<>();
        for (int i = 0; i < merges.length; i++) {
            Subtree top = subtrees.get(i);
            for (; !stack.isEmpty() && areSiblings(stack.getLast(), top, size); merges[i]++) {
                top = new Subtree(stack.removeLast().first, top.end);
            }
            stack.add(top);
        }
        return new Folding(merges, stack);
    }

    private static boolean areSiblings(Subtree left, Subtree right, int size) {
        int span = left.end - left.first;
        return left.end == right.first && left.first % (2 * span) == 0 && right.end == Math.min(left.end + span, size);
    }
}
