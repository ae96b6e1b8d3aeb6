package org.rondo.supervise;

import org.rondo.spi.Doorbell;
import org.rondo.spi.RunBarrier;

/** Ends a run of ranks that all share memory. All that a rank has sent is in a ring by the time that it arrives. */
public final class LocalBarrier implements RunBarrier {
    private static final int MEETINGS_PER_RUN = 2;

    private final StatusBoard board;
    private final Doorbell doorbell;
    private final int self;
    private final boolean seesExits;
    private long phase;

    /** So many ranks are known to have come. */
    private int present;

    /** {@code seesExits} says whether a launcher marks the ranks that exit, without which none may abandon a run. */
    public LocalBarrier(StatusBoard board, Doorbell doorbell, int self, boolean seesExits) {
        this.board = board;
        this.doorbell = doorbell;
        this.self = self;
        this.seesExits = seesExits;
    }

    @Override
    public void arrive() {
        present = 0;
        board.setPhase(self, ++phase);
    }

    @Override
    public void depart() {
        arrive();
    }

    @Override
    public boolean isPassed() {
        for (; present < board.ranks(); present++) {
            if (board.phase(present) < phase) return false;
        }
        doorbell.ringAll();
        return true;
    }

    @Override
    public boolean isQuiet() {
        return true;
    }

    @Override
    public boolean abandon() {
        if (!seesExits) return false;
        phase += MEETINGS_PER_RUN;
        board.setPhase(self, phase);
        doorbell.ringAll();
        return true;
    }
}
