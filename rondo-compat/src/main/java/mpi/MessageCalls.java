package mpi;

import static mpi.Region.RAW;

import java.nio.Buffer;
import mpi.Messages.Mode;
import org.jspecify.annotations.Nullable;
import org.rondo.gate.Gate;

/** A communicator's messages, in Open MPI's dialect. */
abstract class MessageCalls extends MpjMessageCalls {
    /** Sends. It may block until the receive has started, unless the message has at most 8 KiB. */
    public void send(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        sendIn(Mode.STANDARD, buf, RAW, count, type, dest, tag);
    }

    /** {@return a standard send that has been started} */
    public Request iSend(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return call(() -> new Request(messages().startSend(Region.of(buf, count, type), dest, tag, Mode.STANDARD)));
    }

    /** {@return a persistent standard send} */
    public Prequest sendInit(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return callLocally(() -> persistentSend(Region.of(buf, count, type), dest, tag, Mode.STANDARD));
    }

    /** Sends a copy, and never blocks. */
    public void bSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        sendIn(Mode.BUFFERED, buf, RAW, count, type, dest, tag);
    }

    /** {@return a buffered send that has been started} */
    public Request ibSend(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return call(() -> new Request(messages().startSend(Region.of(buf, count, type), dest, tag, Mode.BUFFERED)));
    }

    /** {@return a persistent buffered send} */
    public Prequest bSendInit(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return callLocally(() -> persistentSend(Region.of(buf, count, type), dest, tag, Mode.BUFFERED));
    }

    /** Sends, and blocks until the receive has started. */
    public void sSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        sendIn(Mode.SYNCHRONOUS, buf, RAW, count, type, dest, tag);
    }

    /** {@return a synchronous send that has been started} */
    public Request isSend(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return call(() -> new Request(messages().startSend(Region.of(buf, count, type), dest, tag, Mode.SYNCHRONOUS)));
    }

    /** {@return a persistent synchronous send} */
    public Prequest sSendInit(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return callLocally(() -> persistentSend(Region.of(buf, count, type), dest, tag, Mode.SYNCHRONOUS));
    }

    /** Sends to a receive that has started, as {@link #send} does. */
    public void rSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        sendIn(Mode.STANDARD, buf, RAW, count, type, dest, tag);
    }

    /** {@return a ready send that has been started} */
    public Request irSend(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return call(() -> new Request(messages().startSend(Region.of(buf, count, type), dest, tag, Mode.STANDARD)));
    }

    /** {@return a persistent ready send} */
    public Prequest rSendInit(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return callLocally(() -> persistentSend(Region.of(buf, count, type), dest, tag, Mode.STANDARD));
    }

    /** {@return the status of a message} Blocks until it has been received. */
    public Status recv(@Nullable Object buf, int count, Datatype type, int source, int tag) throws MPIException {
        Gate turn = Turn.take();
        try {
            return messages().receive(Region.of(buf, count, type), source, tag);
        } catch (MPIException | IllegalArgumentException error) {
            throw handle(error);
        } finally {
            Turn.release(turn);
        }
    }

    /** {@return a receive that has been started} */
    public Request iRecv(Buffer buf, int count, Datatype type, int source, int tag) throws MPIException {
        return call(() -> new Request(messages().startReceive(Region.of(buf, count, type), source, tag)));
    }

    /** {@return a persistent receive} */
    public Prequest recvInit(Buffer buf, int count, Datatype type, int source, int tag) throws MPIException {
        return callLocally(() -> persistentReceive(Region.of(buf, count, type), source, tag));
    }

    /** {@return the status of the received message} Blocks until both the send and the receive are complete. */
    public Status sendRecv(
            @Nullable Object sendBuf,
            int sendCount,
            Datatype sendType,
            int dest,
            int sendTag,
            @Nullable Object recvBuf,
            int recvCount,
            Datatype recvType,
            int source,
            int recvTag)
            throws MPIException {
        return call(() -> messages()
                .sendReceive(
                        Region.of(sendBuf, sendCount, sendType),
                        dest,
                        sendTag,
                        Region.of(recvBuf, recvCount, recvType),
                        source,
                        recvTag));
    }

    /** {@return the status of the message that replaces the sent one} Blocks until both are complete. */
    public Status sendRecvReplace(
            @Nullable Object buf, int count, Datatype type, int dest, int sendTag, int source, int recvTag)
            throws MPIException {
        return sendRecv(buf, count, type, dest, sendTag, buf, count, type, source, recvTag);
    }

    /** {@return the status of a matching message, which stays to be received} Blocks until there is one. */
    public Status probe(int source, int tag) throws MPIException {
        return call(() -> messages().probe(source, tag));
    }

    /** {@return the status of a matching message, which stays to be received, or null if there is none} */
    public @Nullable Status iProbe(int source, int tag) throws MPIException {
        return this.<@Nullable Status>call(() -> messages().tryProbe(source, tag));
    }

    /** {@return the position after the items, which it packs into bytes} */
    public int pack(@Nullable Object buf, int count, Datatype type, byte[] packed, int position) throws MPIException {
        return callLocally(() -> Packing.pack(Region.of(buf, count, type), packed, position));
    }

    /** {@return the position after the items, which it unpacks from bytes} */
    public int unpack(byte[] packed, int position, @Nullable Object buf, int count, Datatype type) throws MPIException {
        return callLocally(() -> Packing.unpack(packed, position, Region.of(buf, count, type)));
    }

    /** {@return the bytes that so many packed items take} */
    public int packSize(int count, Datatype type) throws MPIException {
        return callLocally(() -> Packing.size(count, type));
    }
}
