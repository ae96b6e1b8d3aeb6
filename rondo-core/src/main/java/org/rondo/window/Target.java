package org.rondo.window;

import org.jspecify.annotations.Nullable;
import org.rondo.matching.Ongoing;
import org.rondo.memory.Memory;

/**
 * One rank's way to one region of a window. Arguments are checked already, and offsets and lengths are in bytes. Data
 * has reached the region when a call returns, so that any later synchronisation shows it on every back end.
 */
public sealed interface Target permits DirectTarget, RemoteTarget {
    void put(Memory data, long offset);

    void get(Memory into, long offset);

    /** Returns null if it is done already. Until it is, only later calls on this target are sure to see it. */
    @Nullable
    Ongoing startPut(Memory data, long offset);

    /** Returns null if it is done already. */
    @Nullable
    Ongoing startGet(Memory into, long offset);

    /** The data goes to runs of {@code length} whose starts are {@code pitch} apart. */
    void putTile(Memory data, long offset, long length, long pitch);

    void getTile(Memory into, long offset, long length, long pitch);

    /** The elements as they were go to {@code previous}, unless that is empty. */
    void update(Update update, Memory data, Memory previous, long offset);

    void putRuns(Memory data, Runs runs);

    void getRuns(Memory into, Runs runs);

    void updateRuns(Update update, Memory data, Memory previous, Runs runs);

    /** Whether a range lies within one of the pieces that are attached to a dynamic region. */
    boolean covers(long offset, long length);

    /** Returns the old value, sign-extended. */
    long fetchAndAdd(long delta, long offset);

    /** Returns the old value, sign-extended. */
    long compareAndExchange(long expected, long value, long offset);

    void lock(boolean shared);

    /** It does not wait. */
    void unlock(boolean shared);

    void signal();

    /** This rank's last call. It does not wait. */
    void depart();
}
