package org.rondo.cli.rank;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.rondo.cli.posix.Descriptor;
import org.rondo.launch.RankProcess;

/**
 * Carries out the {@link Order}s on rank 0. The program's standard input becomes a pipe from this thread, so that native code
 * and child processes get the input too.
 */
final class OrderReader extends Thread {
    private static final long SHORTEST_NAP_NANOS = 50_000;
    private static final long LONGEST_NAP_NANOS = 20_000_000;

    private final Descriptor orders;
    private final Descriptor toProgram;
    private final Witness witness;
    private final InputStream unread = new FileInputStream(FileDescriptor.in);
    private @Nullable Order piece;
    private int offeredBytes;

    private OrderReader(Descriptor orders, Descriptor toProgram, Witness witness) {
        super("rondo-input");
        this.orders = orders;
        this.toProgram = toProgram;
        this.witness = witness;
        setDaemon(true);
    }

    /** Gives rank 0 the job's input, and any other rank its end. */
    static void connectInput(int rank, Witness witness) throws IOException {
        Descriptor.Pipe pipe = Descriptor.Pipe.open();
        OrderReader reader = rank == 0 ? new OrderReader(Descriptor.INPUT.duplicate(), pipe.sink(), witness) : null;
        Descriptor.INPUT.replaceBy(pipe.source());
        if (reader == null) {
            pipe.sink().close();
        } else {
            System.setIn(reader.new Announcing(System.in));
            reader.start();
        }
    }

    @Override
    public void run() {
        for (long nap = SHORTEST_NAP_NANOS; ; Thread.interrupted()) {
            try {
                nap = advance() ? 0 : Math.clamp(nap + nap / 4, SHORTEST_NAP_NANOS, LONGEST_NAP_NANOS);
            } catch (IOException launcherGone) {
                return;
            } catch (OutOfMemoryError _) {
                // The program's doing, and it may recover.
            }
            LockSupport.parkNanos(nap);
        }
    }

    /** It never blocks for long, or a signal would wait behind input that nobody reads. */
    private boolean advance() throws IOException {
        if (tryFeed()) return true;
        if (!orders.isReadable()) return false;
        Order order = Order.read(orders.input());
        switch (order.kind()) {
            case OFFER, INPUT -> piece = order;
            case END_OF_INPUT -> toProgram.close();
            case SIGNAL -> RankProcess.signalRanks(order.body()[0]);
        }
        return true;
    }

    /** Returns whether the input has moved on. */
    private boolean tryFeed() {
        try {
            if (piece != null && unread.available() <= Order.MAX_INPUT_BYTES) {
                toProgram.write(piece.body());
                if (piece.kind() == Order.Kind.OFFER) offeredBytes = piece.body().length;
                else witness.send(Note.Kind.INPUT_TAKEN, "");
                piece = null;
                return true;
            }
            if (offeredBytes == 0 || unread.available() == offeredBytes) return false;
            witness.send(Note.Kind.INPUT_TAKEN, "");
        } catch (IOException closedByProgram) {
            // Without an answer, no more comes.
            piece = null;
        }
        offeredBytes = 0;
        return true;
    }

    /** Asks for the input at its first use, since that of a terminal cannot be looked at without taking it. */
    private final class Announcing extends FilterInputStream {
        private boolean announced;

        Announcing(InputStream input) {
            super(input);
        }

        private InputStream announced() {
            if (!announced) witness.send(Note.Kind.INPUT_WANTED, "");
            announced = true;
            return in;
        }

        @Override
        public int read() throws IOException {
            return announced().read();
        }

        @Override
        public int read(byte[] into, int offset, int count) throws IOException {
            return announced().read(into, offset, count);
        }

        @Override
        public long skip(long count) throws IOException {
            return announced().skip(count);
        }

        @Override
        public int available() throws IOException {
            return announced().available();
        }
    }
}
