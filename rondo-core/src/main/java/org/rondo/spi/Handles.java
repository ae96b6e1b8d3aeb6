package org.rondo.spi;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gives objects small numbers that can travel to another rank and back. One thread changes it. Another may {@link #get}
 * a number that it learnt through an acquiring read.
 */
public final class Handles<T> {
    private volatile @Nullable Object[] objects = new Object[16];
    private int[] free = new int[16];
    private int freeCount;
    private int used;

    public int add(T object) {
        if (freeCount == 0 && used == free.length) {
            objects = Arrays.copyOf(objects, 2 * used);
            free = new int[2 * used];
        }
        int handle = freeCount > 0 ? free[--freeCount] : used++;
        objects[handle] = object;
        return handle;
    }

    @SuppressWarnings("unchecked")
    public T get(int handle) {
        return (T) requireNonNull(objects[handle]);
    }

    public T remove(int handle) {
        T object = get(handle);
        objects[handle] = null;
        free[freeCount++] = handle;
        return object;
    }
}
