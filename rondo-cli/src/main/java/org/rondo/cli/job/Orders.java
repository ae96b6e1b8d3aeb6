package org.rondo.cli.job;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.rondo.cli.posix.Descriptor;
import org.rondo.cli.rank.Note;
import org.rondo.cli.rank.Order;

/**
 * Sends rank 0 of a job on MPI its {@link Order}s: signals, and this process's input. None of that is taken before the
 * program reads, since it may be meant for a later command. So its start is only looked at, and offered.
 */
final class Orders {
    private static final long LONGEST_NAP_MILLIS = 20;

    private final FileInputStream input = new FileInputStream(FileDescriptor.in);
    private final CountDownLatch joined = new CountDownLatch(1);
    private final CountDownLatch wanted = new CountDownLatch(1);
    private final Semaphore taken = new Semaphore(0);
    private @Nullable OutputStream toRank;
    private boolean disconnected;

    /** {@code pipe} is the MPI launcher's standard input. */
    synchronized void connect(OutputStream pipe) {
        toRank = pipe;
        if (disconnected) disconnect();
        else Thread.ofPlatform().daemon().name("rondo-input").start(this::relayInput);
    }

    void hear(Note note) {
        switch (note.kind()) {
            case JOINED -> joined.countDown();
            case INPUT_WANTED -> wanted.countDown();
            case INPUT_TAKEN -> taken.release();
            case ORDERS_UNREAD -> disconnect();
            default -> {}
        }
    }

    /** Whether MPI has started, so that orders are carried out at once. */
    boolean areHeard() {
        return joined.getCount() == 0;
    }

    void signal(int number) {
        send(Order.Kind.SIGNAL, (byte) number);
    }

    private synchronized void disconnect() {
        disconnected = true;
        try (OutputStream _ = toRank) {
            toRank = null;
        } catch (IOException _) {
            // The MPI launcher has ended.
        }
    }

    private synchronized void send(Order.Kind kind, byte... body) {
        try {
            if (toRank == null) return;
            toRank.write(new Order(kind, body).encode());
            toRank.flush();
        } catch (IOException _) {
            // The MPI launcher has ended.
        }
    }

    private void relayInput() {
        try {
            joined.await();
            if (offerStart()) relayRest();
        } catch (IOException unreadable) {
            System.err.println("rondo: cannot read standard input: " + unreadable.getMessage());
        } catch (InterruptedException e) {
            throw new IllegalStateException("Nothing interrupts this thread", e);
        }
        send(Order.Kind.END_OF_INPUT);
    }

    /** Returns once the program reads, as far as that can be told, or false if there is no input. */
    private boolean offerStart() throws IOException, InterruptedException {
        if (Descriptor.INPUT.isTerminal()) {
            wanted.await();
            return true;
        }
        awaitInput();
        byte[] start = peek();
        if (start == null) return true;
        if (start.length == 0) return false;
        send(Order.Kind.OFFER, start);
        taken.acquire();
        input.readNBytes(start, 0, start.length);
        return true;
    }

    private byte @Nullable [] peek() throws IOException {
        ByteBuffer start = ByteBuffer.allocate(Order.MAX_INPUT_BYTES);
        try {
            FileChannel file = input.getChannel();
            file.read(start, file.position());
            return Arrays.copyOf(start.array(), start.position());
        } catch (IOException noFile) {
            byte[] ofPipe = Descriptor.INPUT.peekPipe(start.capacity());
            return ofPipe != null ? ofPipe : Descriptor.INPUT.peekSocket(start.capacity());
        }
    }

    private void relayRest() throws IOException, InterruptedException {
        byte[] piece = new byte[Order.MAX_INPUT_BYTES];
        while (true) {
            awaitInput();
            int bytes = input.read(piece);
            if (bytes < 0) return;
            send(Order.Kind.INPUT, Arrays.copyOf(piece, bytes));
            taken.acquire();
        }
    }

    private static void awaitInput() throws InterruptedException {
        for (long nap = 1; !Descriptor.INPUT.isReadable(); nap = Math.min(nap + 1, LONGEST_NAP_MILLIS)) {
            TimeUnit.MILLISECONDS.sleep(nap);
        }
    }
}
