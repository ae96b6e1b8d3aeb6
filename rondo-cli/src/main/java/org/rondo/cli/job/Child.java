package org.rondo.cli.job;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.rondo.cli.console.Console;
import org.rondo.cli.console.Pump;
import org.rondo.cli.rank.Note;
import org.rondo.launch.ExitAdvice;
import org.rondo.launch.ProcessJob;

/** One process of a job, and what is known of its end. */
final class Child {
    /** The JDK, like a shell, gives the status of a process that a signal killed as this plus the signal. */
    static final int SIGNALLED = 128;

    private static final Duration HOOK_LIMIT = Duration.ofSeconds(1);
    static final int LAST_SIGNAL = 64;
    private static final int SIGKILL = 9;

    /** The signals that have the same number on Linux and macOS. */
    private static final Map<Integer, String> SIGNAL_NAMES = Map.of(
            1, "SIGHUP", 2, "SIGINT", 3, "SIGQUIT", 4, "SIGILL", 6, "SIGABRT", 8, "SIGFPE", 9, "SIGKILL", 11, "SIGSEGV",
            14, "SIGALRM", 15, "SIGTERM");

    private final Process process;
    private final int rank;
    private final List<Pump> pumps;

    /** A second early, for file systems with a coarse clock. */
    private final long startMillis = System.currentTimeMillis() - 1000;

    private final Map<Note.Kind, Received> notes = new ConcurrentHashMap<>();

    private record Received(Note note, long nanos) {}

    Child(Process process, int rank, int jvms, Console console, Consumer<Note> listener) {
        this.process = process;
        this.rank = rank;
        Map<Note.Kind, Received> received = notes;
        pumps = console.connect(process, rank, jvms, text -> {
            Note note = Note.parse(text);
            received.putIfAbsent(note.kind(), new Received(note, System.nanoTime()));
            listener.accept(note);
        });
    }

    Process process() {
        return process;
    }

    int rank() {
        return rank;
    }

    List<Pump> pumps() {
        return pumps;
    }

    int status() {
        return process.exitValue();
    }

    /** Waits for the last notes of a child that has ended. They travel with its output. */
    void awaitNotes() throws InterruptedException {
        pumps.getFirst().awaitBriefly();
    }

    Optional<Note> note(Note.Kind kind) {
        return Optional.ofNullable(notes.get(kind)).map(Received::note);
    }

    /** The note with which it began to shut down, if its shutdown hooks have kept it alive too long since. */
    Optional<Note> stuckAfter(Note.Kind kind) {
        Received received = notes.get(kind);
        boolean stuck =
                received != null && System.nanoTime() - received.nanos > HOOK_LIMIT.toNanos() && process.isAlive();
        return stuck ? note(kind) : Optional.empty();
    }

    /** The report of a process that is {@linkplain #stuckAfter stuck} on its way out of a run. */
    Outcome explainStuck(String who) {
        String place = note(Note.Kind.EXIT_CALLED).map(Note::at).orElse("");
        return Outcome.failure(
                who + " began to exit" + place + ", in the middle of a run, and a shutdown hook did not finish.");
    }

    boolean has(Note.Kind kind) {
        return notes.containsKey(kind);
    }

    /** The signal that ended it, or 0. */
    int signal() {
        int signal = status() - SIGNALLED;
        boolean chosen = has(Note.Kind.EXIT_CALLED) || has(Note.Kind.MAIN_FAILED);
        return signal > 0 && signal <= LAST_SIGNAL && !chosen ? signal : 0;
    }

    /**
     * Says how it ended, for an end that counts as a failure.
     *
     * @param who the subject of the report, such as "Rank 2"
     * @param inRun whether it left a run unfinished
     */
    Outcome explain(String who, boolean inRun) {
        int signal = signal();
        if (signal != 0) return Outcome.loss(crash(who).orElseGet(() -> killed(who, signal)));
        Optional<Note> exit = note(Note.Kind.EXIT_CALLED);
        if (!has(Note.Kind.STARTED) && !inRun && pumps.getFirst().isDone()) {
            return Outcome.failure(notStarted(who, status()));
        }
        String place = exit.map(Note::at).orElse("");
        String how = exit.isPresent() ? " called System.exit(" + status() + ")" : " exited with status " + status();
        String report = who + how + place + (inRun ? ", in the middle of a run." : ".");
        Optional<String> advice = note(Note.Kind.EXIT_ADVICE).map(Note::detail);
        if (status() == 0) return Outcome.failure(report + "\n" + advice.orElse(ExitAdvice.NATIVE));
        String advised = inRun && advice.isPresent() ? report + "\n" + advice.get() : report;
        return crash(who).map(Outcome::loss).orElse(new Outcome(status(), advised));
    }

    static String notStarted(String who, int status) {
        long limit = ProcessJob.addressSpaceBytes();
        return who + " did not start: the JVM ended with status " + status
                + " before the program began. Check the JVM options"
                + (limit == Long.MAX_VALUE
                        ? "."
                        : ", and that its heap and 2 GiB more fit the limit of " + (limit >> 20)
                                + " MiB on address space (ulimit -v).");
    }

    static String killed(String who, int signal) {
        String name = SIGNAL_NAMES.containsKey(signal) ? " (" + SIGNAL_NAMES.get(signal) + ")" : "";
        String report = who + " was killed by signal " + signal + name + ".";
        if (signal != SIGKILL) return report;
        return report + "\nIf nobody sent it, the system ran out of memory: use fewer ranks, or smaller heaps (-Xmx).";
    }

    /** A JVM that crashes writes a log, whose head names the cause. */
    private Optional<String> crash(String who) {
        String name = "hs_err_pid" + process.pid() + ".log";
        for (Path log : List.of(Path.of(name).toAbsolutePath(), Path.of("/tmp", name))) {
            try (Stream<String> lines = Files.lines(log, StandardCharsets.ISO_8859_1)) {
                if (Files.getLastModifiedTime(log).toMillis() < startMillis) continue;
                String cause = lines.limit(8)
                        .filter(line -> line.startsWith("#  "))
                        .findFirst()
                        .map(line -> ": "
                                + line.substring(3)
                                        .split(" at pc=|, pid=", 2)[0]
                                        .strip())
                        .orElse("");
                return Optional.of(who + " crashed in the JVM or in native code" + cause + ".\nSee " + log);
            } catch (IOException _) {
                // No log in this folder.
            }
        }
        return Optional.empty();
    }
}
