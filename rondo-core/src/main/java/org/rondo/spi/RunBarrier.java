package org.rondo.spi;

/** The meetings of all ranks that end a run. Nothing here waits: each meeting is begun, and then tested. */
public interface RunBarrier {
    /** Begins a meeting. The first of a run tells that the rank's program is over. */
    void arrive();

    /** Begins the run's last meeting. */
    void depart();

    boolean isPassed();

    /** Whether, by the meeting just passed, all that was sent is sure to be found by polling. If not, all arrive again. */
    boolean isQuiet();

    /** Lets the others pass all meetings of this run without this rank, if they can. Returns whether it has. */
    boolean abandon();
}
