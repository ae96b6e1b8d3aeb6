package org.rondo.window;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;
import org.rondo.matching.Operation;
import org.rondo.matching.Progress;
import org.rondo.memory.Memory;
import org.rondo.window.Command.Kind;

/**
 * Carries out other ranks' commands on this rank's region, one at a time, whenever this rank polls. A command
 * that moves much data holds up the later ones, until its sender has polled too. The server
 * stops once all its clients have closed the window.
 */
final class Server implements Progress.Task {
    private record Waiter(int rank, long ticket, boolean shared) {}

    private final Windows windows;
    private final Channel channel;
    private final Region region;
    private final Command command = new Command(Command.INLINE_BYTES);
    private final ArrayDeque<Waiter> waiters = new ArrayDeque<>();

    /** The receive of the next command; null while one is carried out, and after the last. */
    private @Nullable Operation next;

    /** The data of the present command, while it is on its way. */
    private @Nullable Operation transfer;

    /** The data of an accumulation, while a rank that reaches the region directly is making one. */
    private @Nullable Memory postponed;

    private Kind kind = Kind.DEPART;
    private int client;
    private int clients;

    /** {@code clients} is the number of ranks that cannot reach the region directly. */
    Server(Windows windows, Channel channel, Region region, int clients) {
        this.windows = windows;
        this.channel = channel;
        this.region = region;
        this.clients = clients;
        listen();
    }

    @Override
    public boolean advance() {
        boolean progressed = false;
        while (step() || grantLock()) progressed = true;
        return progressed;
    }

    @Override
    public boolean isDone() {
        return clients == 0;
    }

    @Override
    public @Nullable Operation blocker() {
        // A lock that this rank releases itself brings no message.
        return waiters.isEmpty() ? next : null;
    }

    private boolean step() {
        if (transfer != null && transfer.done) {
            finish(transfer.data);
            transfer = null;
        } else if (postponed != null) {
            finish(postponed);
            if (postponed != null) return false;
        } else if (next != null && next.done) {
            client = channel.group.fromJob(next.peer);
            kind = Kind.ofTag(next.tag);
            next = null;
            begin();
        } else {
            return false;
        }
        if (transfer == null && postponed == null) listen();
        return true;
    }

    private void listen() {
        if (clients > 0) next = channel.receiveCommand(command);
    }

    private void begin() {
        switch (kind) {
            case PUT, ACCUMULATE -> takeData();
            case GET -> transfer = channel.send(client, Channel.REPLY, tile());
            case FETCH_AND_ADD -> reply(region.fetchAndAdd(command.offset(), region.width, command.first()));
            case COMPARE_AND_EXCHANGE ->
                reply(region.compareAndExchange(command.offset(), region.width, command.first(), command.second()));
            case LOCATE -> reply(region.data.isInOnePiece(command.offset(), command.first()) ? 1 : 0);
            case LOCK, LOCK_SHARED -> {
                boolean shared = kind == Kind.LOCK_SHARED;
                waiters.add(new Waiter(client, region.lock.request(shared), shared));
            }
            case UNLOCK, UNLOCK_SHARED -> release(region.lock, kind == Kind.UNLOCK_SHARED);
            case SIGNAL -> region.signal(client);
            case DEPART -> {
                region.depart();
                clients--;
            }
        }
    }

    private void takeData() {
        long bytes = command.bytes();
        if (bytes > Command.INLINE_BYTES) {
            transfer = channel.receive(client, Channel.DATA, kind == Kind.PUT ? tile() : Memory.zeros(bytes));
            return;
        }
        Memory data = command.memory.slice(Command.HEADER_BYTES, bytes);
        if (kind == Kind.PUT) Memory.copy(data, 0, tile(), 0, bytes);
        finish(data);
    }

    /** Ends a command whose data has moved. */
    private void finish(Memory data) {
        if (kind == Kind.ACCUMULATE) postponed = tryAccumulate(data) ? null : data;
        else if (kind == Kind.PUT) channel.send(client, Channel.REPLY, Memory.EMPTY);
    }

    /** It takes no ticket, which would hold others up whenever this rank is outside Rondo. */
    private boolean tryAccumulate(Memory data) {
        Update update = Update.ofCode(command.first());
        boolean atomic = region.hasAtomicsAt(command.offset(), update.type());
        if (!atomic && !region.accumulationLock.tryLock()) return false;
        Memory previous = command.second() == 0 ? Memory.EMPTY : Memory.zeros(command.second());
        if (atomic) {
            windows.accumulator.applyAtomically(region, command.offset(), update, data, previous);
        } else {
            windows.accumulator.applyAlone(region, command.offset(), update, data, previous);
            release(region.accumulationLock, false);
        }
        channel.send(client, Channel.REPLY, previous);
        return true;
    }

    private void release(TicketLock lock, boolean shared) {
        if (lock.release(shared)) windows.ringAll(channel.group);
    }

    private Memory tile() {
        long length = command.first();
        return region.data.blocks(command.offset(), command.bytes() / length, length, command.second());
    }

    private void reply(long value) {
        channel.send(client, Channel.REPLY, Memory.of(new long[] {value}));
    }

    private boolean grantLock() {
        Waiter first = waiters.peekFirst();
        if (first == null || !region.lock.tryEnter(first.ticket, first.shared, first.rank)) return false;
        channel.send(waiters.removeFirst().rank, Channel.GRANT, Memory.EMPTY);
        return true;
    }
}
