package org.rondo.watch;

import org.jspecify.annotations.Nullable;

/** Something that a rank can wait for. It is asked to describe itself only once the wait is long. */
public interface Awaited {
    /** The call as the user wrote it, such as {@code receive(from 1, tag 0)}. */
    String describe();

    /** The rank of the job that the wait is for just now; negative if that is not known. */
    default int awaitedRank() {
        return -1;
    }

    /** The name of the team in which it waits, if that is known. */
    default String team() {
        return "";
    }

    /** The library call of which it is a step. */
    default @Nullable LibraryCall library() {
        return null;
    }
}
