package org.rondo.work;

import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.rondo.Codec;
import org.rondo.files.Failures;

/** Takes a pool's results on rank 0, from either of its threads: into the journal, to the handler and to the display. */
final class Results<R> implements AutoCloseable {
    /** Why a pool has stopped early. */
    sealed interface Stop {}

    record JournalFault(String message, IOException cause) implements Stop {}

    record HandlerFault(int index, Throwable cause) implements Stop {}

    private final Codec<R> codec;
    private final @Nullable Path file;
    private final int count;
    private final ResultHandler<? super R> handler;
    private final ProgressDisplay display;
    private final boolean quiet;
    private @Nullable Journal journal;
    private @Nullable Stop stop;
    private @Nullable Runnable stopping;

    Results(Tasks<R> settings, int count, ResultHandler<? super R> handler) {
        this.codec = settings.codec;
        this.file = settings.journal;
        this.quiet = settings.quiet;
        this.count = count;
        this.handler = handler;
        this.display = new ProgressDisplay(count);
    }

    /** Hands over the results in the journal, and returns their indexes. */
    synchronized BitSet resume() {
        BitSet done = new BitSet();
        try {
            if (file != null) {
                journal = new Journal(file, count);
                done = journal.resume(this::replay);
            }
        } catch (IOException e) {
            noteJournalFault("use", e);
        }
        if (!quiet && stop == null) display.start(done.cardinality());
        return done;
    }

    private void replay(int index, byte[] bytes) throws IOException {
        R result;
        try {
            result = codec.decode(bytes);
        } catch (RuntimeException e) {
            throw new IOException(
                    "the result of task " + index + " does not fit this pool's codec. " + e.getMessage(), e);
        }
        try {
            if (stop == null) handler.accept(index, result);
        } catch (Throwable thrown) {
            stopFor(new HandlerFault(index, thrown));
        }
    }

    /** Takes what keeps further tasks from starting, and runs it if the pool has stopped already. */
    synchronized void onStop(Runnable action) {
        stopping = action;
        if (stop != null) action.run();
    }

    /** After a handler has failed, the journal still gets the tasks that were running. */
    synchronized void add(int index, byte[] bytes) {
        try {
            // A result that cannot be read must not spoil the journal.
            R result = codec.decode(bytes);
            record(index, bytes);
            if (stop == null) handler.accept(index, result);
        } catch (Throwable thrown) {
            stopFor(new HandlerFault(index, thrown));
        }
        display.advance(false);
    }

    private void record(int index, byte[] bytes) {
        try {
            if (journal != null) journal.append(index, bytes);
        } catch (IOException e) {
            noteJournalFault("write", e);
        }
    }

    void noteFailure() {
        display.advance(true);
    }

    /** Nothing more is written, since a record after a torn one would be damage. */
    private void noteJournalFault(String action, IOException cause) {
        stopFor(new JournalFault(file + ": cannot " + action + " the journal: " + Failures.reason(cause), cause));
        closeJournal();
    }

    private void stopFor(Stop cause) {
        if (stop != null) return;
        stop = cause;
        if (stopping != null) stopping.run();
    }

    synchronized @Nullable Stop stop() {
        return stop;
    }

    private void closeJournal() {
        Journal open = journal;
        journal = null;
        try {
            if (open != null) open.close();
        } catch (IOException e) {
            noteJournalFault("write", e);
        }
    }

    @Override
    public void close() {
        display.close();
        synchronized (this) {
            stopping = null;
            closeJournal();
        }
    }
}
