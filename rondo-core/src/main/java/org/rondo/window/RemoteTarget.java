package org.rondo.window;

import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Wait;
import org.rondo.matching.Ongoing;
import org.rondo.matching.Operation;
import org.rondo.memory.Memory;
import org.rondo.spi.Condition;
import org.rondo.window.Command.Kind;

/** A region that this rank reaches by sending commands to its owner's {@link Server}. */
final class RemoteTarget implements Target {
    /** Bounds the commands of one call that wait for a busy owner. */
    private static final int MAX_ROUND_TRIPS = 256;

    /** Bounds the memory of signals that a busy owner has not taken. */
    private static final int MAX_BACKLOG = 4096;

    /** For commands without arguments. It never changes, so it need not be kept until they have left. */
    private static final Command BARE = new Command(0);

    private final Windows windows;
    private final Channel channel;
    private final int owner;

    RemoteTarget(Windows windows, Channel channel, int owner) {
        this.windows = windows;
        this.channel = channel;
        this.owner = owner;
    }

    @Override
    public void put(Memory data, long offset) {
        putTile(data, offset, data.size(), data.size());
    }

    @Override
    public void get(Memory into, long offset) {
        getTile(into, offset, into.size(), into.size());
    }

    @Override
    public @Nullable Ongoing startPut(Memory data, long offset) {
        return data.size() == 0 ? null : start(Kind.PUT, offset, data.size(), data.size(), data, Memory.EMPTY);
    }

    @Override
    public @Nullable Ongoing startGet(Memory into, long offset) {
        return into.size() == 0 ? null : start(Kind.GET, offset, into.size(), into.size(), Memory.EMPTY, into);
    }

    @Override
    public void putTile(Memory data, long offset, long length, long pitch) {
        if (data.size() > 0) call(Kind.PUT, offset, length, pitch, data, Memory.EMPTY);
    }

    @Override
    public void getTile(Memory into, long offset, long length, long pitch) {
        if (into.size() > 0) call(Kind.GET, offset, length, pitch, Memory.EMPTY, into);
    }

    @Override
    public void update(Update update, Memory data, Memory previous, long offset) {
        long bytes = Math.max(data.size(), previous.size());
        if (bytes > Runs.PIECE_BYTES) updateRuns(update, data, previous, new Runs(new long[] {offset, bytes}));
        else if (bytes > 0) call(Kind.ACCUMULATE, offset, update.code(), previous.size(), data, previous);
    }

    @Override
    public void putRuns(Memory data, Runs runs) {
        pipeline(
                runs,
                (offset, at, length) -> start(Kind.PUT, offset, length, length, data.slice(at, length), Memory.EMPTY));
    }

    @Override
    public void getRuns(Memory into, Runs runs) {
        pipeline(
                runs,
                (offset, at, length) -> start(Kind.GET, offset, length, length, Memory.EMPTY, into.slice(at, length)));
    }

    @Override
    public void updateRuns(Update update, Memory data, Memory previous, Runs runs) {
        pipeline(runs, (offset, at, length) -> {
            Memory reply = Runs.part(previous, at, length);
            return start(Kind.ACCUMULATE, offset, update.code(), reply.size(), Runs.part(data, at, length), reply);
        });
    }

    private interface RunStarter {
        RoundTrip start(long offset, long packedAt, long length);
    }

    /** Lets the round trips of the runs overlap. */
    private void pipeline(Runs runs, RunStarter starter) {
        ArrayDeque<RoundTrip> started = new ArrayDeque<>();
        runs.forEach((offset, at, length) -> {
            if (started.size() == MAX_ROUND_TRIPS) await(started.removeFirst());
            started.add(inUse(starter.start(offset, at, length)));
        });
        started.forEach(this::await);
    }

    @Override
    public boolean covers(long offset, long length) {
        return fetch(Kind.LOCATE, offset, length, 0) != 0;
    }

    @Override
    public long fetchAndAdd(long delta, long offset) {
        return fetch(Kind.FETCH_AND_ADD, offset, delta, 0);
    }

    @Override
    public long compareAndExchange(long expected, long value, long offset) {
        return fetch(Kind.COMPARE_AND_EXCHANGE, offset, expected, value);
    }

    private long fetch(Kind kind, long offset, long first, long second) {
        Memory word = Memory.zeros(Long.BYTES);
        call(kind, offset, first, second, Memory.EMPTY, word);
        return word.getBits(0, Long.BYTES);
    }

    @Override
    public void lock(boolean shared) {
        call(shared ? Kind.LOCK_SHARED : Kind.LOCK, 0, 0, 0, Memory.EMPTY, Memory.EMPTY);
    }

    @Override
    public void unlock(boolean shared) {
        tell(shared ? Kind.UNLOCK_SHARED : Kind.UNLOCK);
    }

    @Override
    public void signal() {
        tell(Kind.SIGNAL);
        if (channel.backlog() > MAX_BACKLOG) windows.await(() -> channel.backlog() <= MAX_BACKLOG, waitOf(Kind.SIGNAL));
    }

    @Override
    public void depart() {
        tell(Kind.DEPART);
    }

    private void tell(Kind kind) {
        channel.sendCommand(owner, kind, BARE, 0);
    }

    private void call(Kind kind, long offset, long first, long second, Memory data, Memory reply) {
        await(inUse(start(kind, offset, first, second, data, reply)));
    }

    private RoundTrip inUse(RoundTrip exchange) {
        windows.progress.inUse.add(exchange);
        return exchange;
    }

    private void await(RoundTrip exchange) {
        windows.await(exchange, exchange.what);
        windows.progress.inUse.remove(exchange);
        exchange.finish();
    }

    /** Sends a command with {@code data}, and posts the receive of its reply. */
    private RoundTrip start(Kind kind, long offset, long first, long second, Memory data, Memory reply) {
        int inline = data.size() <= Command.INLINE_BYTES ? (int) data.size() : 0;
        Command command = new Command(inline);
        command.set(offset, kind == Kind.GET ? reply.size() : data.size(), first, second);
        Memory.copy(data, 0, command.memory, Command.HEADER_BYTES, inline);
        Operation answer = channel.receive(owner, kind.locks() ? Channel.GRANT : Channel.REPLY, reply);
        channel.sendCommand(owner, kind, command, command.memory.size());
        Operation transfer = inline < data.size() ? channel.send(owner, Channel.DATA, data) : answer;
        return new RoundTrip(waitOf(kind), transfer, answer);
    }

    private record RoundTrip(WindowWait what, Operation transfer, Operation answer) implements Ongoing, Condition {
        @Override
        public boolean holds() {
            return isDone();
        }

        @Override
        public void finish() {
            answer.finish();
        }

        @Override
        public boolean isDone() {
            return transfer.done && answer.done;
        }

        @Override
        public List<Memory> memories() {
            return List.of(transfer.data, answer.data);
        }

        @Override
        public int awaitedRank() {
            return what.awaitedRank();
        }

        @Override
        public Wait describe() {
            return what.describe();
        }
    }

    private WindowWait waitOf(Kind kind) {
        return new WindowWait(kind.locks() ? Wait.Kind.LOCK : Wait.Kind.OTHER, kind.call, channel.group, owner, null);
    }
}
