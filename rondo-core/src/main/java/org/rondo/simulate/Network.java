package org.rondo.simulate;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.rondo.spi.ControlChannel;
import org.rondo.spi.RunBarrier;
import org.rondo.spi.Transport;

/**
 * Stands in for MPI between the simulated hosts of one job. What is sent is at once in its receiver's queue, where the next
 * poll finds it. So nothing is ever in flight, as far as the search for deadlocks is concerned.
 */
public final class Network {
    private final List<NetworkTransport> transports = new ArrayList<>();
    private final List<Queue<byte[]>> controlQueues = new ArrayList<>();
    private final AtomicLong arrivals = new AtomicLong();
    private final IntConsumer doorbells;
    private int unreadControls;

    /** @param doorbells rings that of a rank of the job */
    public Network(int ranks, IntConsumer doorbells) {
        this.doorbells = doorbells;
        for (int rank = 0; rank < ranks; rank++) {
            transports.add(new NetworkTransport(rank, ranks, transports, doorbells));
            controlQueues.add(new ArrayDeque<>());
        }
    }

    public Transport transport(int rank) {
        return transports.get(rank);
    }

    /** One thread uses those of all ranks. */
    public ControlChannel controlChannel(int rank) {
        return new Control(controlQueues.get(rank));
    }

    /** For that thread: whether some rank has a control message to read. */
    public boolean hasUnreadControls() {
        return unreadControls > 0;
    }

    /** A new one for each rank. */
    public RunBarrier barrier() {
        return new Barrier();
    }

    private final class Control implements ControlChannel {
        private final Queue<byte[]> own;

        Control(Queue<byte[]> own) {
            this.own = own;
        }

        @Override
        public void send(int to, byte[] message) {
            controlQueues.get(to).add(message);
            unreadControls++;
        }

        @Override
        public byte @Nullable [] poll() {
            if (!own.isEmpty()) unreadControls--;
            return own.poll();
        }

        @Override
        public void close() {
            unreadControls -= own.size();
            own.clear();
        }
    }

    private final class Barrier implements RunBarrier {
        private long due;

        @Override
        public void arrive() {
            due += transports.size();
            if (arrivals.incrementAndGet() < due) return;
            for (int rank = 0; rank < transports.size(); rank++) doorbells.accept(rank);
        }

        @Override
        public void depart() {
            arrive();
        }

        @Override
        public boolean isPassed() {
            return arrivals.get() >= due;
        }

        @Override
        public boolean isQuiet() {
            return true;
        }

        @Override
        public boolean abandon() {
            return false;
        }
    }
}
