package mpi;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hints, as keys and values. They are kept, and have no effect. Safe for several threads. */
@SuppressWarnings("AvoidCommonTypeNames") // Programs rely on the name.
public final class Info implements Freeable, Cloneable {
    private @Nullable Map<String, String> entries = new LinkedHashMap<>();

    /** The keys by number. Null until they are asked for, and after a change. */
    private @Nullable List<String> keys;

    /** Makes an empty set of hints. */
    public Info() throws MPIException {}

    static Info none() {
        Info none = new Info();
        none.free();
        return none;
    }

    synchronized Info copyOrEmpty() {
        return isNull() ? new Info() : dup();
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
    public synchronized void set(String key, String value) throws MPIException {
        entries().put(key, value);
        keys = null;
    }

    /**
     * {@return the value of a key, or null}
     *
     * @param key the key
     */
    public synchronized @Nullable String get(String key) throws MPIException {
        return entries().get(key);
    }

    /**
     * Removes a hint, which must exist.
     *
     * @param key the key
     */
    public synchronized void delete(String key) throws MPIException {
        if (entries().remove(key) == null) throw new MPIException(MPI.ERR_INFO_NOKEY, "The Info has no key " + key);
        keys = null;
    }

    /** {@return the number of keys} */
    public synchronized int size() throws MPIException {
        return entries().size();
    }

    /**
     * {@return a key, in the order of adding}
     *
     * @param i which one, from 0
     */
    public synchronized String getKey(int i) throws MPIException {
        if (i < 0 || i >= size()) throw new MPIException(MPI.ERR_ARG, "The Info has no key numbered " + i);
        if (keys == null) keys = List.copyOf(entries().keySet());
        return keys.get(i);
    }

    /** {@return a copy} */
    public synchronized Info dup() throws MPIException {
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
    public synchronized void free() throws MPIException {
        entries = null;
    }

    /** {@return whether this is {@link MPI#INFO_NULL}, or has been freed} */
    public synchronized boolean isNull() {
        return entries == null;
    }
}
