package org.rondo.stress;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** Starts the two actors of a trial together, give or take a cache miss. Left alone, the faster would run ahead. */
final class Meeting {
    /** The other actor may have lost its core. */
    private static final int PATIENCE = 500;

    private static final int MAX_DELAY = 12;

    private final AtomicInteger present = new AtomicInteger();

    void attend() {
        present.incrementAndGet();
        for (int spins = 0; present.get() < 2 && spins < PATIENCE; spins++) Thread.onSpinWait();
        for (int delay = ThreadLocalRandom.current().nextInt(MAX_DELAY); delay > 0; delay--) Thread.onSpinWait();
    }
}
