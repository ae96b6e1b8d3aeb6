package mpi;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hints, as keys and values. They are kept, and have no effect. */
@SuppressWarnings("AvoidCommonTypeNames") // Programs rely on the name.
public final class Info implements Freeable, Cloneable {
    private @Nullable Map<String, String> entries = new LinkedHashMap<>();

    /** Makes an empty set of hints. */
    public Info() throws MPIException {}

    static Info none() {
        Info none = new Info();
        none.free();
        return none;
    }

    private Map<String, String> entries() {
        if (entries == null) throw new MPIException(MPI.ERR_INFO, "The Info is null or has been freed");
        return entries;
    }

    /**
     * Adds or replaces a hint.
     *
     * @param key the key
     * @param value the value
     */
    public void set(String key, String value) throws MPIException {
        entries().put(key, value);
    }

    /**
     * {@return the value of a key, or null}
     *
     * @param key the key
     */
    public @Nullable String get(String key) throws MPIException {
        return entries().get(key);
    }

    /**
     * Removes a hint, which must exist.
     *
     * @param key the key
     */
    public void delete(String key) throws MPIException {
        if (entries().remove(key) == null) throw new MPIException(MPI.ERR_INFO_NOKEY, "The Info has no key " + key);
    }

    /** {@return the number of keys} */
    public int size() throws MPIException {
        return entries().size();
    }

    /**
     * {@return a key, in the order of adding}
     *
     * @param i which one, from 0
     */
    public String getKey(int i) throws MPIException {
        if (i < 0 || i >= size()) throw new MPIException(MPI.ERR_ARG, "The Info has no key numbered " + i);
        return List.copyOf(entries().keySet()).get(i);
    }

    /** {@return a copy} */
    public Info dup() throws MPIException {
        Info copy = new Info();
        copy.entries().putAll(entries());
        return copy;
    }

    /** {@return a copy} */
    @Override
    public Info clone() {
        return dup();
    }

    /** Makes this null. */
    @Override
    public void free() throws MPIException {
        entries = null;
    }

    /** {@return whether this is {@link MPI#INFO_NULL}, or has been freed} */
    public boolean isNull() {
        return entries == null;
    }
}
