package org.rondo.shared;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;
import org.rondo.memory.Memory;
import org.rondo.transport.Handles;
import org.rondo.transport.Inbox;
import org.rondo.transport.Transfer;

/**
 * The protocol between this rank and one peer, over a ring each way. A small message is one record. A large one is
 * offered, and once it has met its receive it moves in one of three ways:
 *
 * <ul>
 *   <li>the receiver copies it from the sender's memory, and answers TAKEN;
 *   <li>if the sender has nothing else to do, each copies half: HELP, HELPED and TAKEN;
 *   <li>if the sender's memory is private, the receiver answers STREAM and gets it in CHUNKs.
 * </ul>
 */
final class Link {
    private static final int MESSAGE = 0;
    private static final int OFFER = 1;
    private static final int TAKEN = 2;
    private static final int HELP = 3;
    private static final int HELPED = 4;
    private static final int STREAM = 5;
    private static final int CHUNK = 6;

    /** Half of this takes longer to copy than the two extra records take to arrive. */
    private static final int SHARED_COPY_BYTES = 32 << 10;

    /** Small enough that the two copies of a medium message overlap. */
    private static final int MIN_CHUNK_BYTES = 8 << 10;

    private static final int MAX_CHUNK_BYTES = 64 << 10;
    private static final int CHUNKS_PER_MESSAGE = 16;

    /** What waits for room in the ring: a record, or a transfer that ends once the records before it are written. */
    private record Answer(
            int kind, int id, long token, @Nullable Transfer finished) {}

    private final Fabric fabric;
    private final Circles circles;
    private final Doorbells doorbells;
    private final int rank;
    private final int peer;
    private final int maxChunkBytes;
    private @Nullable RingWriter writer;
    private @Nullable RingReader reader;
    private final Handles<Transfer> offered = new Handles<>();

    // The peer serves requests in order, so the oldest transfer is the one that a record belongs to.
    private final ArrayDeque<Transfer> streamingOut = new ArrayDeque<>(2);
    private final ArrayDeque<Transfer> streamingIn = new ArrayDeque<>(2);
    private final ArrayDeque<Transfer> halfReceived = new ArrayDeque<>(2);
    private final ArrayDeque<Answer> unsentAnswers = new ArrayDeque<>(2);

    /** Whether chunks or answers wait for room. */
    private boolean backlogged;

    Link(Fabric fabric, Circles circles, Doorbells doorbells, int rank, int peer) {
        this.circles = circles;
        this.fabric = fabric;
        this.doorbells = doorbells;
        this.rank = rank;
        this.peer = peer;
        this.maxChunkBytes = Math.clamp(Ring.dataBytes(fabric.control().ranks()) / 8, MIN_CHUNK_BYTES, MAX_CHUNK_BYTES);
    }

    private RingWriter writer() {
        return writer != null ? writer : openWriter();
    }

    private RingWriter openWriter() {
        writer = new RingWriter(circles);
        fabric.control().announceRing(rank, peer, writer.address());
        return writer;
    }

    boolean hasReader() {
        return reader != null;
    }

    void openReader(long address) {
        reader = new RingReader(fabric, address);
    }

    boolean trySend(int context, int tag, int type, Memory data, long offset, int bytes) {
        if (!writer().tryWrite(MESSAGE, context, tag, type, data, offset, bytes)) return false;
        doorbells.ring(peer);
        return true;
    }

    int tryReceive(int context, int tag, int type, Memory into, int polls) {
        RingReader ring = reader;
        if (ring == null || backlogged || !ring.awaitRecord(polls) || !ring.is(MESSAGE, context, tag, type)) return -1;
        int bytes = ring.number();
        if (bytes > into.size()) return -1;
        ring.copyPayload(into, bytes);
        if (ring.advance(bytes)) doorbells.ring(peer);
        return bytes;
    }

    boolean tryOffer(Transfer send) {
        RingWriter ring = writer();
        if (!ring.hasRecord()) return false;
        send.token = send.bytes == 0 ? Memory.PRIVATE : fabric.expose(send.data, send.offset);
        send.moved = 0;
        int id = offered.add(send) << 1 | (send.attended ? 1 : 0);
        ring.tryWrite(OFFER, send.context, send.tag, send.type, id, send.bytes, send.token);
        doorbells.ring(peer);
        return true;
    }

    void accept(Transfer receive, int id, long token) {
        if (token == Memory.PRIVATE && receive.bytes > 0) {
            receive.moved = 0;
            streamingIn.add(receive);
            answer(STREAM, id, 0);
            return;
        }
        boolean senderIsFree = (id & 1) != 0 && !fabric.control().isCrowded() && !doorbells.isSet(peer);
        receive.token = senderIsFree && receive.bytes >= SHARED_COPY_BYTES
                ? fabric.expose(receive.data, receive.offset)
                : Memory.PRIVATE;
        if (receive.token == Memory.PRIVATE) {
            if (receive.bytes > 0) pull(receive, token, 0, receive.bytes);
            answer(TAKEN, id, 0);
            complete(receive);
        } else {
            halfReceived.add(receive);
            answer(HELP, id, receive.token);
            pull(receive, token, ownHalfStart(receive), ownHalfBytes(receive));
            answer(TAKEN, id, 0);
        }
    }

    private void pull(Transfer receive, long token, long start, long bytes) {
        Memory source = fabric.exposedMemory(peer, token);
        Memory.copy(source, fabric.exposedOffset(token) + start, receive.data, receive.offset + start, bytes);
    }

    /** The lower rank takes the first half in both directions, so data that goes back and forth stays in its cache. */
    private long ownHalfStart(Transfer transfer) {
        return rank < peer ? 0 : middle(transfer);
    }

    private long ownHalfBytes(Transfer transfer) {
        return rank < peer ? middle(transfer) : transfer.bytes - middle(transfer);
    }

    private static long middle(Transfer transfer) {
        return transfer.bytes / 2 & -Words.APART;
    }

    private void answer(int kind, int id, long token) {
        if (unsentAnswers.isEmpty() && tryAnswer(kind, id, token)) return;
        unsentAnswers.add(new Answer(kind, id, token, null));
        backlogged = true;
    }

    private boolean tryAnswer(int kind, int id, long token) {
        if (!writer().tryWrite(kind, 0, 0, 0, id, 0L, token)) return false;
        doorbells.ring(peer);
        return true;
    }

    /** Goes on only while receives are waiting, so that a message stays in the ring until its own is likely to be there. */
    boolean poll(Inbox inbox) {
        RingReader ring = requireNonNull(reader);
        if (!ring.hasRecord()) return backlogged && flush();
        int waiting = inbox.waitingReceives();
        do take(ring, inbox);
        while (--waiting > 0 && ring.hasRecord());
        if (backlogged) flush();
        return true;
    }

    private void take(RingReader ring, Inbox inbox) {
        int kind = ring.kind();
        int number = ring.number();
        if (kind == MESSAGE) {
            inbox.onMessage(
                    peer,
                    ring.context(),
                    ring.tag(),
                    ring.type(),
                    ring.payload(number),
                    ring.payloadOffset(number),
                    number);
        } else {
            handle(ring, kind, number, inbox);
        }
        if (ring.advance(kind == MESSAGE || kind == CHUNK ? number : 0)) doorbells.ring(peer);
    }

    private void handle(RingReader ring, int kind, int number, Inbox inbox) {
        switch (kind) {
            case OFFER ->
                inbox.onOffer(peer, ring.context(), ring.tag(), ring.type(), ring.size(), number, ring.token());
            case TAKEN -> complete(offered.remove(number >> 1));
            case HELP -> help(offered.get(number >> 1), ring.token());
            case HELPED -> complete(halfReceived.removeFirst());
            case STREAM -> {
                streamingOut.add(offered.remove(number >> 1));
                backlogged = true;
            }
            case CHUNK -> takeChunk(ring.payload(number), ring.payloadOffset(number), number);
            default -> throw new IllegalStateException("The ring from rank " + peer + " is corrupt");
        }
    }

    /** The peer must have its answers first, for this rank may then stay out of Rondo for long. */
    private void complete(Transfer transfer) {
        fabric.withdraw(transfer.token);
        if (unsentAnswers.isEmpty()) transfer.done = true;
        else unsentAnswers.add(new Answer(0, 0, 0, transfer));
    }

    private void help(Transfer send, long token) {
        long start = ownHalfStart(send);
        Memory target = fabric.exposedMemory(peer, token);
        Memory.copy(send.data, send.offset + start, target, fabric.exposedOffset(token) + start, ownHalfBytes(send));
        answer(HELPED, 0, 0);
    }

    private void takeChunk(Memory chunk, long offset, int bytes) {
        Transfer receive = streamingIn.getFirst();
        Memory.copy(chunk, offset, receive.data, receive.offset + receive.moved, bytes);
        receive.moved += bytes;
        if (receive.moved == receive.bytes) streamingIn.removeFirst().done = true;
    }

    private boolean flush() {
        boolean progressed = false;
        for (; !unsentAnswers.isEmpty(); unsentAnswers.removeFirst(), progressed = true) {
            Answer answer = unsentAnswers.getFirst();
            if (answer.finished != null) answer.finished.done = true;
            else if (!tryAnswer(answer.kind, answer.id, answer.token)) break;
        }
        if (!streamingOut.isEmpty()) progressed |= trySendChunk(streamingOut.getFirst());
        backlogged = !unsentAnswers.isEmpty() || !streamingOut.isEmpty();
        return progressed;
    }

    private boolean trySendChunk(Transfer send) {
        int chunk = Math.clamp(send.bytes / CHUNKS_PER_MESSAGE & -Words.APART, MIN_CHUNK_BYTES, maxChunkBytes);
        int bytes = (int) Math.min(chunk, send.bytes - send.moved);
        if (!writer().tryWrite(CHUNK, 0, 0, 0, send.data, send.offset + send.moved, bytes)) return false;
        doorbells.ring(peer);
        send.moved += bytes;
        if (send.moved == send.bytes) streamingOut.removeFirst().done = true;
        return true;
    }

    void throttle(boolean throttled) {
        requireNonNull(reader).throttle(throttled);
    }

    boolean isThrottled() {
        return writer != null && writer.isThrottled();
    }
}
