package org.rondo.cli.rank;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Objects;
import org.rondo.cli.console.FrameWriter;
import org.rondo.launch.RankProcess;

/** Gives each rank its own standard streams when ranks are threads, by looking at the thread that calls. */
final class RankStreams {
    /** The rank that started a thread, directly or not. */
    private static final InheritableThreadLocal<Integer> ANCESTOR = new InheritableThreadLocal<>() {
        @Override
        protected Integer initialValue() {
            return -1;
        }

        @Override
        protected Integer childValue(Integer parentValue) {
            return rankOr(parentValue);
        }
    };

    private RankStreams() {}

    static void install(FrameWriter out, FrameWriter err) {
        ANCESTOR.set(-1);
        System.setOut(shared(new Output(System.out, out, false)));
        System.setErr(shared(new Output(System.err, err, true)));
        System.setIn(forRank0(System.in));
    }

    static InputStream forRank0(InputStream input) {
        return new Input(input);
    }

    private static int currentRank() {
        return rankOr(ANCESTOR.get());
    }

    private static int rankOr(int ancestor) {
        int rank = RankProcess.rankOf(Thread.currentThread());
        return rank >= 0 ? rank : ancestor;
    }

    /** One rank's {@code close} must not silence the others, so these streams pass it over. */
    private static PrintStream shared(Output output) {
        return new PrintStream(output, true, output.plain.charset()) {
            @Override
            public void close() {
                flush();
            }
        };
    }

    private static final class Output extends OutputStream {
        private final PrintStream plain;
        private final FrameWriter frames;
        private final boolean errors;

        Output(PrintStream plain, FrameWriter frames, boolean errors) {
            this.errors = errors;
            this.plain = plain;
            this.frames = frames;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int count) throws IOException {
            int rank = currentRank();
            if (rank >= 0)
                frames.write(errors ? FrameWriter.errors(rank) : FrameWriter.output(rank), bytes, offset, count);
            else plain.write(bytes, offset, count);
        }
    }

    /** Standard input for main and rank 0, and its end for the other ranks. */
    private static final class Input extends InputStream {
        private static final StackWalker STACK = StackWalker.getInstance();

        private final InputStream input;

        Input(InputStream input) {
            this.input = input;
        }

        @Override
        public int read() throws IOException {
            return currentRank() > 0 ? -1 : input.read();
        }

        @Override
        public int read(byte[] into, int offset, int count) throws IOException {
            Objects.checkFromIndexSize(offset, count, into.length);
            if (count == 0) return 0;
            if (currentRank() > 0) return -1;
            if (!isForReadln()) return input.read(into, offset, count);
            int length = 0;
            for (int next = 0; length < count && next != '\n' && (next = input.read()) >= 0; ) {
                into[offset + length++] = (byte) next;
            }
            return length == 0 ? -1 : length;
        }

        @Override
        public int available() throws IOException {
            return currentRank() > 0 || isForReadln() ? 0 : input.available();
        }

        /** {@link IO#readln()} has one buffer for all threads, so it must get no more than the line it returns. */
        private static boolean isForReadln() {
            return STACK.walk(frames ->
                    frames.limit(12).anyMatch(frame -> frame.getClassName().equals("java.lang.IO")));
        }
    }
}
