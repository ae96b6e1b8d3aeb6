package org.rondo.window;

import org.jspecify.annotations.Nullable;
import org.rondo.fault.Wait;
import org.rondo.matching.Group;
import org.rondo.matching.Ongoing;
import org.rondo.memory.Memory;

/** A region that this rank reads and writes itself. */
final class DirectTarget implements Target {
    private final Windows windows;
    private final Group group;
    private final int owner;
    private final Region region;
    private final Memory elements;

    DirectTarget(Windows windows, Group group, int owner, Region region) {
        this.windows = windows;
        this.group = group;
        this.owner = owner;
        this.region = region;
        this.elements = region.data;
    }

    @Override
    public void put(Memory data, long offset) {
        Memory.copy(data, 0, elements, offset, data.size());
    }

    @Override
    public void get(Memory into, long offset) {
        Memory.copy(elements, offset, into, 0, into.size());
    }

    @Override
    public @Nullable Ongoing startPut(Memory data, long offset) {
        put(data, offset);
        return null;
    }

    @Override
    public @Nullable Ongoing startGet(Memory into, long offset) {
        get(into, offset);
        return null;
    }

    @Override
    public void putTile(Memory data, long offset, long length, long pitch) {
        for (long done = 0, at = offset; done < data.size(); done += length, at += pitch) {
            Memory.copy(data, done, elements, at, length);
        }
    }

    @Override
    public void getTile(Memory into, long offset, long length, long pitch) {
        for (long done = 0, at = offset; done < into.size(); done += length, at += pitch) {
            Memory.copy(elements, at, into, done, length);
        }
    }

    @Override
    public void update(Update update, Memory data, Memory previous, long offset) {
        if (region.hasAtomicsAt(offset, update.type())) {
            windows.accumulator.applyAtomically(region, offset, update, data, previous);
        } else {
            acquire(region.accumulationLock, false, "accumulate");
            windows.accumulator.applyAlone(region, offset, update, data, previous);
            release(region.accumulationLock, false);
        }
    }

    @Override
    public void putRuns(Memory data, Runs runs) {
        runs.forEach((offset, at, length) -> Memory.copy(data, at, elements, offset, length));
    }

    @Override
    public void getRuns(Memory into, Runs runs) {
        runs.forEach((offset, at, length) -> Memory.copy(elements, offset, into, at, length));
    }

    @Override
    public void updateRuns(Update update, Memory data, Memory previous, Runs runs) {
        runs.forEach((offset, at, length) ->
                update(update, Runs.part(data, at, length), Runs.part(previous, at, length), offset));
    }

    @Override
    public boolean covers(long offset, long length) {
        return elements.isInOnePiece(offset, length);
    }

    @Override
    public long fetchAndAdd(long delta, long offset) {
        return region.fetchAndAdd(offset, region.width, delta);
    }

    @Override
    public long compareAndExchange(long expected, long value, long offset) {
        return region.compareAndExchange(offset, region.width, expected, value);
    }

    @Override
    public void lock(boolean shared) {
        acquire(region.lock, shared, shared ? "lockShared" : "lock");
    }

    @Override
    public void unlock(boolean shared) {
        release(region.lock, shared);
    }

    private void acquire(TicketLock lock, boolean shared, String call) {
        long ticket = lock.request(shared);
        if (lock.tryEnter(ticket, shared, group.rank())) return;
        WindowWait wait = new WindowWait(Wait.Kind.LOCK, call, group, owner, lock);
        // Once a ticket has come up, entering again changes nothing.
        windows.await(() -> lock.tryEnter(ticket, shared, group.rank()), wait);
    }

    private void release(TicketLock lock, boolean shared) {
        if (lock.release(shared)) windows.ringAll(group);
    }

    @Override
    public void signal() {
        region.signal(group.rank());
        windows.ring(group.toJob(owner));
    }

    @Override
    public void depart() {
        region.depart();
    }
}
