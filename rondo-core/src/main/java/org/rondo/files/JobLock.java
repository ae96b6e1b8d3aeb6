package org.rondo.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Keeps other jobs away from a file. The system lets go of such a lock when its process dies, so none is ever stale. */
public final class JobLock {
    /** The ranks of a job that has just been killed may take a moment to go, and so may another team of this one. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private static final Duration PAUSE = Duration.ofMillis(50);

    /** A process loses its lock when it closes any channel to the file, so it must never open a second. */
    private static final Map<Path, JobLock> HELD = new HashMap<>();

    private final Path file;
    private final Object owner;
    private final FileChannel channel;
    private int users;

    private JobLock(Path file, Object owner) throws IOException {
        this.file = file;
        this.owner = owner;
        channel = FileChannel.open(file, CREATE, WRITE, NOFOLLOW_LINKS);
    }

    private boolean tryLock() throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (IOException noLocks) {
            if (!channel.isOpen()) throw noLocks;
            System.err.println("Warning: " + file + " cannot be locked (" + Failures.reason(noLocks)
                    + "), so nothing keeps a second job out of it.");
            return true;
        }
    }

    /**
     * Makes the file if there is none. An owner may take it again, and each taking needs its {@link #release}.
     *
     * @param guarded what the file stands for, such as "folder"
     */
    public static JobLock take(Path path, Object owner, String guarded) throws IOException {
        Path file =
                requireNonNull(path.toAbsolutePath().getParent()).toRealPath().resolve(path.getFileName());
        for (long start = System.nanoTime();
                System.nanoTime() - start < PATIENCE.toNanos();
                LockSupport.parkNanos(PAUSE.toNanos())) {
            JobLock lock = tryTake(file, owner);
            if (lock != null) return lock;
        }
        throw new IOException("another job is using it. Give each job a " + guarded + " of its own");
    }

    private static @Nullable JobLock tryTake(Path file, Object owner) throws IOException {
        synchronized (HELD) {
            JobLock lock = HELD.get(file);
            if (lock == null) {
                lock = new JobLock(file, owner);
                if (!lock.tryLock()) {
                    lock.channel.close();
                    return null;
                }
                HELD.put(file, lock);
            }
            if (!lock.owner.equals(owner)) return null;
            lock.users++;
            return lock;
        }
    }

    public void release() {
        synchronized (HELD) {
            if (--users > 0) return;
            HELD.remove(file);
            try {
                channel.close();
            } catch (IOException _) {
                // Nothing was written, and the descriptor is gone all the same.
            }
        }
    }
}
