package org.rondo.cli.job;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.rondo.cli.console.Console;
import org.rondo.cli.console.Pump;

/** The processes that a launcher has started. */
final class Children {
    /** How long a process that is told to end has for its shutdown hooks. */
    private static final Duration KILL_AFTER = Duration.ofMillis(300);

    private final Console console;
    private final List<Child> all = new CopyOnWriteArrayList<>();
    private final BlockingQueue<Child> ended = new LinkedBlockingQueue<>();
    private boolean terminating;

    Children(Console console) {
        this.console = console;
    }

    /**
     * Starts a process, unless the job is being ended. Standard input goes straight to any but the ranks above 0.
     *
     * @param rank its rank, or {@link Console#NO_RANK}
     * @param jvms how many JVMs write to its output
     */
    synchronized void start(ProcessBuilder builder, int rank, int jvms) throws IOException {
        if (terminating) return;
        builder.redirectInput(rank > 0 ? Redirect.from(new File("/dev/null")) : Redirect.INHERIT);
        Child child = new Child(console.start(builder), rank, jvms, console);
        all.add(child);
        Thread.ofPlatform().daemon().name("rondo-exit-watch").start(() -> watch(child));
    }

    List<Child> all() {
        return all;
    }

    /** The next child to have ended, if one does within {@code limit}. Each is returned once. */
    Optional<Child> nextEnded(Duration limit) throws InterruptedException {
        return Optional.ofNullable(ended.poll(limit.toNanos(), TimeUnit.NANOSECONDS));
    }

    /** Whether all end within {@code limit}. */
    boolean awaitAll(Duration limit) throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        for (Child child : all) {
            if (!child.process().waitFor(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) return false;
        }
        return true;
    }

    /** Ends those that still run, with whatever they started: by SIGTERM, and a moment later by SIGKILL. */
    synchronized void terminate() throws InterruptedException {
        terminating = true;
        if (awaitAll(Duration.ZERO)) return;
        // Handles, because Process.destroy would close the pipes with output still in them.
        List<ProcessHandle> handles =
                new ArrayList<>(ProcessHandle.current().descendants().toList());
        for (Child child : all) handles.add(child.process().toHandle());
        handles.stream().distinct().forEach(ProcessHandle::destroy);
        awaitAll(KILL_AFTER);
        handles.forEach(ProcessHandle::destroyForcibly);
        for (Child child : all) child.process().waitFor();
    }

    /** Waits until the output of the children, which have all ended, has been passed on. */
    void drainOutput() throws InterruptedException {
        Pump.drain(all.stream().flatMap(child -> child.pumps().stream()).toList());
    }

    private void watch(Child child) {
        try {
            child.process().waitFor();
            child.awaitNotes();
        } catch (InterruptedException e) {
            throw new IllegalStateException("Nothing interrupts this thread", e);
        }
        ended.add(child);
    }
}
