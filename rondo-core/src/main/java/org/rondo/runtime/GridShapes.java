package org.rondo.runtime;

import java.util.Arrays;
import java.util.StringJoiner;

/** Chooses the extents that a user leaves open. */
public final class GridShapes {
    private GridShapes() {}

    /** Replaces the zeros by the most even factors of what the other extents leave, largest first. */
    public static int[] complete(int[] shape, int ranks) {
        int[] extents = shape.clone();
        if (extents.length == 0) throw new IllegalArgumentException("A grid needs at least one axis");
        int open = 0;
        int left = ranks;
        for (int extent : extents) {
            if (extent == 0) open++;
            else if (extent > 0 && left % extent == 0) left /= extent;
            else throw misfit(extents, ranks);
        }
        int[] factors = new int[open];
        if (!factorize(left, left, factors, 0)) throw misfit(extents, ranks);
        for (int axis = 0, next = 0; axis < extents.length; axis++) {
            if (extents[axis] == 0) extents[axis] = factors[next++];
        }
        return extents;
    }

    /** Fills the array from {@code next} on, each time with the smallest factor that no later one must exceed. */
    private static boolean factorize(int product, int limit, int[] factors, int next) {
        if (product == 1) {
            Arrays.fill(factors, next, factors.length, 1);
            return true;
        }
        for (int factor = 2; next < factors.length && factor <= Math.min(limit, product); factor++) {
            factors[next] = factor;
            if (product % factor == 0 && factorize(product / factor, factor, factors, next + 1)) return true;
        }
        return false;
    }

    private static IllegalArgumentException misfit(int[] shape, int ranks) {
        return new IllegalArgumentException("A team of " + ranks + " cannot form a grid of " + describe(shape)
                + ". The extents must multiply to the team's size; give 0 for one that Rondo should choose.");
    }

    public static String describe(int[] extents) {
        StringJoiner text = new StringJoiner(" x ");
        for (int extent : extents) text.add(Integer.toString(extent));
        return text.toString();
    }
}
