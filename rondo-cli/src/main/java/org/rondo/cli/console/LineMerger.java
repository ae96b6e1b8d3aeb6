package org.rondo.cli.console;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Merges many byte streams into one without mixing their lines.
 *
 * <p>A whole line goes out at once. An unfinished one, such as a prompt, goes out after a moment, and its source then
 * holds the output until it ends the line. If that keeps others waiting too long, the line is broken with a newline.
 * Time is counted in {@link #tick() ticks}, which stand still while a slow reader blocks the output.
 */
final class LineMerger {
    static final int TICK_MILLIS = 25;
    static final int TICKS_BEFORE_PROMPT = 2;
    static final int TICKS_BEFORE_BREAK = 40;

    /** The most that a source may have waiting. Past it, a long line starts to go out or its writer blocks. */
    static final int MAX_PENDING_BYTES = 1 << 20;

    /** A holder that writes this much at once is busy with a long line, not dawdling. */
    private static final int BUSY_BYTES = 1024;

    private final Set<Source> waiting = new LinkedHashSet<>();
    private @Nullable Source holder;
    private int heldTicks;

    /** A stream whose lines go to {@code target}, each after {@code tag}. */
    OutputStream open(OutputStream target, String tag) {
        return new Source(target, tag.getBytes(StandardCharsets.US_ASCII));
    }

    synchronized void awaitPending() throws InterruptedException {
        while (waiting.isEmpty()) wait();
    }

    synchronized void tick() throws IOException {
        for (Source source : waiting) source.pendingTicks++;
        if (holder != null && !waiting.isEmpty() && ++heldTicks >= TICKS_BEFORE_BREAK) breakLine();
        drain();
    }

    /** Writes all that is pending, finished or not. */
    synchronized void flush() throws IOException {
        for (Source source : List.copyOf(waiting)) source.emit(source.length);
    }

    private void drain() throws IOException {
        if (holder != null && holder.length > 0) {
            holder.emit(holder.wholeLines > 0 ? holder.wholeLines : holder.length);
        }
        if (waiting.isEmpty() || isHeld()) return;
        for (Source source : List.copyOf(waiting)) {
            if (source.wholeLines > 0) source.emit(source.wholeLines);
        }
        for (Source source : List.copyOf(waiting)) {
            boolean due = source.pendingTicks >= TICKS_BEFORE_PROMPT || source.length >= MAX_PENDING_BYTES;
            if (!isHeld() && (due || source.closed)) source.emit(source.length);
        }
    }

    private boolean isHeld() {
        return holder != null && !holder.closed;
    }

    private void breakLine() throws IOException {
        if (holder == null) return;
        holder.target.write('\n');
        holder.target.flush();
        holder = null;
        heldTicks = 0;
    }

    private final class Source extends OutputStream {
        private final OutputStream target;
        private final byte[] tag;
        private byte[] pending = new byte[256];
        private int length;
        private int wholeLines;
        private int pendingTicks;
        private boolean closed;

        Source(OutputStream target, byte[] tag) {
            this.target = target;
            this.tag = tag;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int count) throws IOException {
            if (count == 0) return;
            synchronized (LineMerger.this) {
                awaitRoom();
                if (length + count > pending.length) pending = Arrays.copyOf(pending, 2 * (length + count));
                System.arraycopy(bytes, offset, pending, length, count);
                int end = length + count;
                while (end > length && pending[end - 1] != '\n') end--;
                if (end > length) wholeLines = end;
                length += count;
                waiting.add(this);
                drain();
                if (length > 0) LineMerger.this.notifyAll();
            }
        }

        @Override
        public void close() throws IOException {
            synchronized (LineMerger.this) {
                closed = true;
                drain();
            }
        }

        private void awaitRoom() throws InterruptedIOException {
            try {
                while (length >= MAX_PENDING_BYTES) LineMerger.this.wait();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException();
            }
        }

        @SuppressWarnings("ReferenceEquality")
        private void emit(int count) throws IOException {
            if (holder != this) breakLine();
            for (int start = 0, end; start < count; start = end) {
                end = tag.length == 0 ? count : endOfLine(start, count);
                if (start > 0 || holder == null) target.write(tag);
                target.write(pending, start, end - start);
            }
            target.flush();
            holder = pending[count - 1] == '\n' ? null : this;
            if (holder == null || count >= BUSY_BYTES) heldTicks = 0;
            if (length >= MAX_PENDING_BYTES) LineMerger.this.notifyAll();
            length -= count;
            System.arraycopy(pending, count, pending, 0, length);
            wholeLines = 0;
            pendingTicks = 0;
            if (length == 0) waiting.remove(this);
        }

        private int endOfLine(int start, int limit) {
            int end = start + 1;
            while (end < limit && pending[end - 1] != '\n') end++;
            return end;
        }
    }
}
