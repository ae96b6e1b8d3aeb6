package mpi;

import mpi.Messages.Mode;
import org.jspecify.annotations.Nullable;
import org.rondo.gate.Gate;

/** A communicator's messages, in MPJ Express's dialect. */
abstract class MpjMessageCalls extends Endpoint {
    /** Sends. It may block until the receive has started, unless the message has at most 128 KiB. */
    public void Send(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag)
            throws MPIException {
        sendIn(Mode.GENEROUS, buf, offset, count, type, dest, tag);
    }

    /** {@return a standard send that has been started} */
    public Request Isend(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag)
            throws MPIException {
        return call(
                () -> new Request(messages().startSend(Region.of(buf, offset, count, type), dest, tag, Mode.GENEROUS)));
    }

    /** {@return a persistent standard send} */
    public Prequest Send_init(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag)
            throws MPIException {
        return callLocally(() -> persistentSend(Region.of(buf, offset, count, type), dest, tag, Mode.GENEROUS));
    }

    /** Sends a copy, and never blocks. */
    public void Bsend(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag)
            throws MPIException {
        sendIn(Mode.BUFFERED, buf, offset, count, type, dest, tag);
    }

    /** {@return a buffered send that has been started} */
    public Request Ibsend(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag)
            throws MPIException {
        return call(
                () -> new Request(messages().startSend(Region.of(buf, offset, count, type), dest, tag, Mode.BUFFERED)));
    }

    /** {@return a persistent buffered send} */
    public Prequest Bsend_init(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag)
            throws MPIException {
        return callLocally(() -> persistentSend(Region.of(buf, offset, count, type), dest, tag, Mode.BUFFERED));
    }

    /** Sends, and blocks until the receive has started. */
    public void Ssend(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag)
            throws MPIException {
        sendIn(Mode.SYNCHRONOUS, buf, offset, count, type, dest, tag);
    }

    /** {@return a synchronous send that has been started} */
    public Request Issend(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag)
            throws MPIException {
        return call(() ->
                new Request(messages().startSend(Region.of(buf, offset, count, type), dest, tag, Mode.SYNCHRONOUS)));
    }

    /** {@return a persistent synchronous send} */
    public Prequest Ssend_init(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag)
            throws MPIException {
        return callLocally(() -> persistentSend(Region.of(buf, offset, count, type), dest, tag, Mode.SYNCHRONOUS));
    }

    /** Sends to a receive that has started, as {@link #Send} does. */
    public void Rsend(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag)
            throws MPIException {
        sendIn(Mode.GENEROUS, buf, offset, count, type, dest, tag);
    }

    /** {@return a ready send that has been started} */
    public Request Irsend(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag)
            throws MPIException {
        return call(
                () -> new Request(messages().startSend(Region.of(buf, offset, count, type), dest, tag, Mode.GENEROUS)));
    }

    /** {@return a persistent ready send} */
    public Prequest Rsend_init(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag)
            throws MPIException {
        return callLocally(() -> persistentSend(Region.of(buf, offset, count, type), dest, tag, Mode.GENEROUS));
    }

    /** {@return the status of a message} Blocks until it has been received. */
    public Status Recv(@Nullable Object buf, int offset, int count, Datatype type, int source, int tag)
            throws MPIException {
        Gate turn = Turn.take();
        try {
            return messages().receive(Region.upTo(buf, offset, count, type), source, tag);
        } catch (MPIException | IllegalArgumentException error) {
            throw handle(error);
        } finally {
            Turn.release(turn);
        }
    }

    /** {@return a receive that has been started} */
    public Request Irecv(@Nullable Object buf, int offset, int count, Datatype type, int source, int tag)
            throws MPIException {
        return call(() -> new Request(messages().startReceive(Region.upTo(buf, offset, count, type), source, tag)));
    }

    /** {@return a persistent receive} */
    public Prequest Recv_init(@Nullable Object buf, int offset, int count, Datatype type, int source, int tag)
            throws MPIException {
        return callLocally(() -> persistentReceive(Region.upTo(buf, offset, count, type), source, tag));
    }

    /** {@return the status of the received message} Blocks until both the send and the receive are complete. */
    public Status Sendrecv(
            @Nullable Object sendBuf,
            int sendOffset,
            int sendCount,
            Datatype sendType,
            int dest,
            int sendTag,
            @Nullable Object recvBuf,
            int recvOffset,
            int recvCount,
            Datatype recvType,
            int source,
            int recvTag)
            throws MPIException {
        return call(() -> messages()
                .sendReceive(
                        Region.of(sendBuf, sendOffset, sendCount, sendType),
                        dest,
                        sendTag,
                        Region.upTo(recvBuf, recvOffset, recvCount, recvType),
                        source,
                        recvTag));
    }

    /** {@return the status of the message that replaces the sent one} Blocks until both are complete. */
    public Status Sendrecv_replace(
            @Nullable Object buf, int offset, int count, Datatype type, int dest, int sendTag, int source, int recvTag)
            throws MPIException {
        return Sendrecv(buf, offset, count, type, dest, sendTag, buf, offset, count, type, source, recvTag);
    }

    /** {@return the status of a matching message, which stays to be received} Blocks until there is one. */
    public Status Probe(int source, int tag) throws MPIException {
        return call(() -> messages().probe(source, tag));
    }

    /** {@return the status of a matching message, which stays to be received, or null if there is none} */
    public @Nullable Status Iprobe(int source, int tag) throws MPIException {
        return this.<@Nullable Status>call(() -> messages().tryProbe(source, tag));
    }

    /** {@return the position after the items, which it packs into bytes} */
    public int Pack(@Nullable Object buf, int offset, int count, Datatype type, byte[] packed, int position)
            throws MPIException {
        return callLocally(() -> Packing.pack(Region.of(buf, offset, count, type), packed, position));
    }

    /** {@return the position after the items, which it unpacks from bytes} */
    public int Unpack(byte[] packed, int position, @Nullable Object buf, int offset, int count, Datatype type)
            throws MPIException {
        return callLocally(() -> Packing.unpack(packed, position, Region.of(buf, offset, count, type)));
    }

    /** {@return the position after the items, which it packs as a section of the buffer} Later sections are dropped. */
    public int Pack(@Nullable Object buf, int offset, int count, Datatype type, mpjbuf.Buffer packed, int position)
            throws MPIException {
        return callLocally(() -> Sections.pack(Region.of(buf, offset, count, type), packed, position));
    }

    /** {@return the position after the section from which it unpacks the items} */
    public int Unpack(mpjbuf.Buffer packed, int position, @Nullable Object buf, int offset, int count, Datatype type)
            throws MPIException {
        return callLocally(() -> Sections.unpack(packed, position, Region.of(buf, offset, count, type)));
    }

    /** {@return the bytes that so many packed items take} */
    public int Pack_size(int count, Datatype type) throws MPIException {
        return callLocally(() -> Packing.size(count, type));
    }
}
