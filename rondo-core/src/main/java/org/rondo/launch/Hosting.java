package org.rondo.launch;

import org.jspecify.annotations.Nullable;
import org.rondo.fault.Failure;
import org.rondo.runtime.Backend;

/** Where the ranks of a {@link ThreadJob} live. The thread that started the job makes it, and supervises it. */
interface Hosting {
    Backend backendOf(int rank);

    /** Does what needs no waiting. */
    void supervise();

    /** How soon that must be done again, unless the thread is unparked. */
    long periodNanos();

    /** The job's, once all ranks can know of it. */
    @Nullable
    Failure failure();

    /** Ends the life of the users' spans. It is safe while ranks still run. */
    void freeSpans();

    /** No rank may be running. */
    void close();
}
