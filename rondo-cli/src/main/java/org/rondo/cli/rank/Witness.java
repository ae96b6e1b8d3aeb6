package org.rondo.cli.rank;

import java.io.IOException;
import java.util.Map;
import org.rondo.cli.console.FrameWriter;
import org.rondo.launch.ExitAdvice;
import org.rondo.launch.RankProcess;
import org.rondo.launch.StopRequest;

/** Sends the launcher {@link Note}s on how this JVM's program begins and ends. */
final class Witness {
    private static final int MAX_CAUSES = 8;

    private final FrameWriter launcher;
    private final int ownRank;
    private volatile boolean failing;

    /** {@code ownRank} is for all notes of a rank on MPI, and otherwise -1. */
    Witness(FrameWriter launcher, int ownRank) {
        this.ownRank = ownRank;
        this.launcher = launcher;
    }

    void started() {
        send(Note.Kind.STARTED, "");
        StopRequest.whenListening(new Runnable() {
            // A lambda would add to the start of every job.
            @Override
            public void run() {
                send(Note.Kind.SAVES_ON_SIGNAL, "");
            }
        });
        Runtime.getRuntime().addShutdownHook(new Thread(this::shuttingDown, "rondo-exit"));
    }

    /**
     * Ends the job if a rank's thread dies of an error that the core could not report, as when the other ranks take
     * every byte that comes free. All that this needs is allocated and linked beforehand.
     */
    void watchRankThreads(int ranks) {
        byte[][] lastWords = new byte[ranks][];
        for (int rank = 0; rank < ranks; rank++) lastWords[rank] = heapFull(rank);
        int _ = RankProcess.rankOf(Thread.currentThread());
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {
            int rank = RankProcess.rankOf(thread);
            if (rank >= 0) lose(lastWords[rank]);
            System.err.print("Exception in thread \"" + thread.getName() + "\" ");
            thrown.printStackTrace();
        });
    }

    private synchronized void lose(byte[] note) {
        try {
            send(note);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    private static byte[] heapFull(int rank) {
        return new Note(
                        Note.Kind.HEAP_FULL,
                        rank,
                        Long.toString(Runtime.getRuntime().maxMemory() >> 20))
                .encode();
    }

    synchronized void mainReturned() {
        send(Note.Kind.MAIN_RETURNED, "");
    }

    /** Has the core report what main threw, and returns the exit status. */
    int mainFailed(Throwable thrown) {
        failing = true;
        Throwable cause = thrown;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError && isAboutHeap(String.valueOf(cause.getMessage()))) {
                send(heapFull(-1));
            }
        }
        int status = MainFailure.report(thrown);
        send(Note.Kind.MAIN_FAILED, Integer.toString(status));
        return status;
    }

    /** Whether the core is dealing with the time limit, or has no need to. */
    boolean isFailingOrInRun() {
        return failing || ranksRun();
    }

    void timedOut(Thread main) {
        send(Note.Kind.TIMED_OUT, userLine(main.getStackTrace()));
    }

    /** Runs as a shutdown hook, while any thread that called {@code System.exit} still waits inside that call. */
    private void shuttingDown() {
        if (failing) return;
        if (ranksRun()) send(Note.Kind.RANKS_UNFINISHED, "");
        if (!ExitAdvice.get().equals(ExitAdvice.NATIVE)) send(Note.Kind.EXIT_ADVICE, ExitAdvice.get());
        boolean seen = false;
        for (Map.Entry<Thread, StackTraceElement[]> thread :
                Thread.getAllStackTraces().entrySet()) {
            for (StackTraceElement frame : thread.getValue()) {
                seen |= frame.getClassName().equals("java.lang.Shutdown");
                if (frame.getClassName().equals("java.lang.Runtime")
                        && frame.getMethodName().equals("exit")) {
                    send(Note.Kind.EXIT_CALLED, RankProcess.rankOf(thread.getKey()), userLine(thread.getValue()));
                }
            }
        }
        // A virtual thread is on no list.
        if (!seen) send(Note.Kind.EXIT_CALLED, "");
    }

    private static boolean ranksRun() {
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (RankProcess.rankOf(thread) >= 0) return true;
        }
        return false;
    }

    private static boolean isAboutHeap(String message) {
        return message.startsWith("Java heap") || message.startsWith("GC overhead");
    }

    private static String userLine(StackTraceElement[] stack) {
        for (StackTraceElement frame : stack) {
            if (frame.getModuleName() != null) continue;
            return frame.getLineNumber() < 0 ? "" : frame.getFileName() + ":" + frame.getLineNumber();
        }
        return "";
    }

    void send(Note.Kind kind, String detail) {
        send(kind, -1, detail);
    }

    private void send(Note.Kind kind, int rank, String detail) {
        send(new Note(kind, Math.max(rank, ownRank), detail).encode());
    }

    private void send(byte[] note) {
        try {
            launcher.note(note);
        } catch (IOException _) {
            // The program closed standard error, or the launcher is gone. The exit status must do.
        }
    }
}
