package org.rondo.launch;

/** What the {@code rondo} command's wrapper of {@code main} learns of a job on MPI. The watchdog's thread calls it. */
public interface ClusterListener {
    /** For a rank that has no wrapper. */
    ClusterListener NONE = new ClusterListener() {};

    /** Some rank has called {@link RankProcess#signalRanks}. */
    default void onSignal(int number) {}

    /** The job has failed and been reported, and this rank is about to have MPI end it. */
    default void onAbort(int status) {}
}
