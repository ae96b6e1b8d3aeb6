package org.rondo.work;

import java.io.Console;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Shows how far a pool is, on standard error: as a bar on a terminal, and as a line now and then in a log. */
final class ProgressDisplay {
    /** A pool that ends sooner shows nothing. */
    private static final Duration FIRST_BAR = Duration.ofSeconds(1);

    private static final Duration BAR_PERIOD = Duration.ofMillis(250);

    // The pauses between lines double from the one to the other.
    private static final Duration FIRST_LINE = Duration.ofSeconds(10);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);

    private static final int BAR_WIDTH = 20;
    private static final String CLEAR_REST = "\033[K";

    private final int count;
    private final AtomicInteger finished = new AtomicInteger();
    private final AtomicInteger failed = new AtomicInteger();
    private final PrintStream out = System.err;
    private @Nullable Thread ticker;
    private long startNanos;
    private int resumed;
    private boolean terminal;
    private boolean shown;
    private volatile boolean closed;

    ProgressDisplay(int count) {
        this.count = count;
    }

    /** @param resumed how many tasks an earlier run has finished */
    synchronized void start(int resumed) {
        this.resumed = resumed;
        startNanos = System.nanoTime();
        // The search for deadlocks knows it by this name.
        ticker = new Thread(this::tick, "rondo-tasks-progress");
        ticker.setDaemon(true);
        ticker.start();
    }

    void advance(boolean failure) {
        if (failure) failed.incrementAndGet();
        finished.incrementAndGet();
    }

    private void tick() {
        if (!sleep(FIRST_BAR)) return;
        boolean bar = isTerminal();
        Duration pause = bar ? BAR_PERIOD : FIRST_LINE;
        if (!bar && !sleep(FIRST_LINE.minus(FIRST_BAR))) return;
        do {
            synchronized (this) {
                terminal = bar;
                if (!closed) show();
            }
            if (!bar) pause = Duration.ofNanos(Math.min(2 * pause.toNanos(), LONGEST_PAUSE.toNanos()));
        } while (sleep(pause));
    }

    /** Returns false once the pool is over. */
    private boolean sleep(Duration time) {
        long end = System.nanoTime() + time.toNanos();
        for (long left = time.toNanos(); left > 0 && !closed; left = end - System.nanoTime()) {
            LockSupport.parkNanos(this, left);
            Thread.interrupted();
        }
        return !closed;
    }

    @SuppressWarnings("SystemConsoleNull") // Since JDK 25 it can be null again.
    private static boolean isTerminal() {
        String launcherSays = System.getProperty("rondo.errorTerminal");
        if (launcherSays != null) return Boolean.parseBoolean(launcherSays);
        Console console = System.console();
        return console != null && console.isTerminal();
    }

    private void show() {
        shown = true;
        int ran = finished.get();
        int done = resumed + ran;
        Duration elapsed = Duration.ofNanos(System.nanoTime() - startNanos);
        StringBuilder text = new StringBuilder(done + " of " + count + " tasks");
        if (failed.get() > 0) text.append(", ").append(failed.get()).append(" failed");
        text.append(", ").append(clock(elapsed)).append(" so far");
        if (ran > 0 && !closed)
            text.append(", about ")
                    .append(clock(elapsed.multipliedBy(count - done).dividedBy(ran)))
                    .append(" left");
        if (!terminal) {
            out.println("Progress: " + text);
            return;
        }
        int filled = count == 0 ? BAR_WIDTH : (int) ((long) BAR_WIDTH * done / count);
        out.print("\r[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] " + text + CLEAR_REST
                + (closed ? "\n" : ""));
        out.flush();
    }

    private static String clock(Duration time) {
        return time.toHours() == 0
                ? String.format(Locale.ROOT, "%d:%02d", time.toMinutes(), time.toSecondsPart())
                : String.format(
                        Locale.ROOT, "%d:%02d:%02d", time.toHours(), time.toMinutesPart(), time.toSecondsPart());
    }

    synchronized void close() {
        closed = true;
        LockSupport.unpark(ticker);
        if (shown) show();
    }
}
