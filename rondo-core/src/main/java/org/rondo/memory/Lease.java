package org.rondo.memory;

/** Ends one rank's use of memory that other ranks still reach, and whose arena must therefore stay open. */
public final class Lease {
    private boolean ended;

    public void end() {
        ended = true;
    }

    public boolean hasEnded() {
        return ended;
    }
}
