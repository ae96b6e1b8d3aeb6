package mpi;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The values that a program has attached to a communicator, a window or a datatype. */
final class Attributes {
    /** Lower keys are predefined. */
    private static final int FIRST_KEY = 16;

    private static final Set<Integer> keys = ConcurrentHashMap.newKeySet();
    private static final AtomicInteger nextKey = new AtomicInteger(FIRST_KEY);

    private final Map<Integer, Object> values = new HashMap<>();

    static int createKey() {
        int key = nextKey.getAndIncrement();
        keys.add(key);
        return key;
    }

    static void freeKey(int key) {
        if (!keys.remove(key)) throw badKey(key);
    }

    /** A value outlives its key until it is deleted. */
    private void check(int key) {
        if (!keys.contains(key) && !values.containsKey(key)) throw badKey(key);
    }

    private static MPIException badKey(int key) {
        return new MPIException(MPI.ERR_KEYVAL, key + " is not a key from createKeyval");
    }

    synchronized void set(int key, Object value) {
        check(key);
        values.put(key, value);
    }

    synchronized @Nullable Object get(int key) {
        check(key);
        return values.get(key);
    }

    synchronized void delete(int key) {
        check(key);
        values.remove(key);
    }

    /** No other thread has the copy yet, so holding both monitors cannot deadlock. */
    synchronized void copyFrom(Attributes other) {
        synchronized (other) {
            values.putAll(other.values);
        }
    }
}
