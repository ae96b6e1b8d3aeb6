package mpi;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values that a program has attached to a communicator or a datatype. */
final class Attributes {
    /** Lower keys are predefined. */
    private static final int FIRST_KEY = 16;

    private static final Set<Integer> keys = new HashSet<>();
    private static int nextKey = FIRST_KEY;

    private final Map<Integer, Object> values = new HashMap<>();

    static int createKey() {
        keys.add(nextKey);
        return nextKey++;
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

    void set(int key, Object value) {
        check(key);
        values.put(key, value);
    }

    @Nullable
    Object get(int key) {
        check(key);
        return values.get(key);
    }

    void delete(int key) {
        check(key);
        values.remove(key);
    }

    void copyFrom(Attributes other) {
        values.putAll(other.values);
    }
}
