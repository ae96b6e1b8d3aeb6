package mpi;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rondo.DataType;
import org.rondo.ObjectMessage;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.bridge.Bridge;
import org.rondo.bridge.Undecoded;

/** The sends, receives and probes of one communicator. */
final class Messages {
    enum Mode {
        /** Also the ready mode, which only permits more. */
        STANDARD,
        /** As MPJ Express's standard mode: the data is taken at the call, and {@link SendBuffer} may hold it. */
        GENEROUS,
        BUFFERED,
        SYNCHRONOUS
    }

    private final Team team;
    private final Peers peers;
    private final boolean remote;
    private final boolean strict;
    private final boolean seeded;

    /** Whether a message that does not fit throws, where the core would fail the job. */
    volatile boolean recovers;

    /** Requests outlive their communicator. */
    private boolean freed;

    Messages(Peers peers) {
        this.team = peers.all();
        this.peers = peers;
        this.remote = peers.areRemote();
        this.strict = Bridge.isStrict(team);
        this.seeded = Bridge.isSeeded(team);
    }

    void close() {
        freed = true;
        peers.close();
    }

    private int destination(int rank) {
        return inTeam("destination", rank);
    }

    private int source(int rank) {
        return rank == MPI.ANY_SOURCE ? Team.ANY_SOURCE : inTeam("source", rank);
    }

    /** The core checks the ranks of its own team. */
    private int inTeam(String role, int rank) {
        if (rank == MPI.PROC_NULL) return Team.NO_RANK;
        if (!remote) return rank;
        checkRank(role, rank);
        return peers.first() + rank;
    }

    private void checkRank(String role, int rank) {
        if (rank >= 0 && rank < peers.count()) return;
        throw new MPIException(
                MPI.ERR_RANK,
                "The " + role + " cannot be rank " + rank + ": the " + (remote ? "remote " : "") + "ranks are 0 to "
                        + (peers.count() - 1));
    }

    /** Gives the source of a new status the number by which the program knows it. */
    private Status named(Status status) {
        if (remote && status.source >= 0) status.source -= peers.first();
        return status;
    }

    private static int tag(int tag) {
        return tag == MPI.ANY_TAG ? Team.ANY_TAG : tag;
    }

    void send(Region data, int dest, int tag, Mode mode) {
        Span view = data.view;
        if (view != null && (mode == Mode.STANDARD || (mode == Mode.GENEROUS && data.bytes <= SendBuffer.MIN_BYTES))) {
            Bridge.send(team, view, data.sentAs, destination(dest), tag(tag), false);
        } else {
            sendSlowly(data, dest, tag, mode);
        }
    }

    private void sendSlowly(Region data, int dest, int tag, Mode mode) {
        if (mode == Mode.BUFFERED) {
            startSend(data, dest, tag, mode);
            return;
        }
        Span span = data.read();
        if (mode == Mode.GENEROUS && span.byteSize() > SendBuffer.MIN_BYTES && mayHold(span)) {
            org.rondo.Request send = start(data, span, dest, tag, mode);
            if (!SendBuffer.linger(team, send) && data.isView(span)) Bridge.detach(send);
        } else {
            Bridge.send(team, span, data.sentAs, destination(dest), tag(tag), mode == Mode.SYNCHRONOUS);
        }
    }

    private boolean mayHold(Span span) {
        // Under a seed the core decides what is buffered, and the buffer would go by the clock.
        return span.byteSize() <= SendBuffer.MAX_BYTES && mayDetach(span) && !seeded;
    }

    private boolean mayDetach(Span span) {
        return !strict && !span.segment().isNative();
    }

    private org.rondo.Request start(Region data, Span span, int dest, int tag, Mode mode) {
        return Bridge.startSend(team, span, data.sentAs, destination(dest), tag(tag), mode == Mode.SYNCHRONOUS);
    }

    Prepared prepareSend(Region data, int dest, int tag, Mode mode) {
        checkOpen();
        if (dest != MPI.PROC_NULL) checkRank("destination", dest);
        if (tag < 0) throw new MPIException(MPI.ERR_TAG, "The tag of a send cannot be negative, or ANY_TAG: " + tag);
        data.checkAccess();
        Span span = pack(data, mode);
        return () -> startPacked(data, span, dest, tag, mode);
    }

    private void checkOpen() {
        if (freed) throw new IllegalStateException("The request's communicator has been freed");
    }

    private static Span pack(Region data, Mode mode) {
        return mode == Mode.BUFFERED ? data.copy() : data.read();
    }

    Pending startSend(Region data, int dest, int tag, Mode mode) {
        return startPacked(data, pack(data, mode), dest, tag, mode);
    }

    private Pending startPacked(Region data, Span span, int dest, int tag, Mode mode) {
        org.rondo.Request send = start(data, span, dest, tag, mode);
        if (mode == Mode.BUFFERED) {
            Bridge.release(send);
            return new Pending(send, true, Status::new);
        }
        if (mode == Mode.GENEROUS && data.isView(span) && mayDetach(span)) Bridge.detach(send);
        boolean buffered = mode == Mode.GENEROUS && mayHold(span);
        return new Pending(send, buffered, () -> {
            if (buffered) SendBuffer.linger(freed ? Session.world() : team, send);
            else send.await();
            return new Status();
        });
    }

    Status receive(Region into, int source, int tag) {
        Span view = into.view;
        if (view == null || recovers) return named(receiveSlowly(into, source, tag));
        return named(new Status(Bridge.receive(team, view, into.receivedAs, source(source), tag(tag)), into.type));
    }

    private Status receiveSlowly(Region into, int source, int tag) {
        into.checkWritable();
        if (into.holdsObjects()) return receiveObjects(into, source(source), tag(tag));
        if (recovers) return receiveOrRecover(into, team.probe(source(source), tag(tag)));
        return receiveFitting(into, source(source), tag(tag));
    }

    private Status receiveFitting(Region into, int from, int tag) {
        Span target = into.target();
        Status status = new Status(Bridge.receive(team, target, into.receivedAs, from, tag), into.type);
        into.store(target, status.bytes());
        return status;
    }

    private Status receiveOrRecover(Region into, org.rondo.Status next) {
        if (next.count() * next.type().byteSize() > into.bytes || !typeFits(into, next.type())) {
            storeChecked(into, team.receive(next.source(), next.tag()).data());
            return new Status(next, into.type);
        }
        return receiveFitting(into, next.source(), next.tag());
    }

    /** Messages without a type show as unsigned bytes. */
    private static boolean typeFits(Region into, DataType sent) {
        return into.type.base.isRaw() || sent.equals(into.type.base.element) || sent.equals(DataType.UBYTE);
    }

    static void storeChecked(Region into, Span message) {
        if (!typeFits(into, message.type())) {
            throw new MPIException(
                    MPI.ERR_TYPE, "A message has another type than its receive: " + message + " came for " + into.type);
        }
        into.store(message);
    }

    private Status receiveObjects(Region into, int from, int tag) {
        if (from == Team.NO_RANK) return new Status(team.probe(from, tag));
        ObjectMessage<byte[]> message = team.receiveObject(new Undecoded(), from, tag);
        into.store(Span.of(message.value()));
        return Status.ofObjects(message.source(), message.tag(), message.value().length, into.type);
    }

    Prepared prepareReceive(Region into, int source, int tag) {
        checkOpen();
        checkReceive(into, source, tag);
        return () -> startReceive(into, source, tag);
    }

    private void checkReceive(Region into, int source, int tag) {
        into.checkWritable();
        // A probe has the core check the rank and the tag, and changes nothing.
        if (!isUsual(source, tag)) tryProbe(source, tag);
    }

    Pending startReceive(Region into, int source, int tag) {
        into.checkWritable();
        if (into.holdsObjects() || recovers) {
            return unpacking(Bridge.startReceiveAnySize(team, into.holdsObjects(), source(source), tag(tag)), into);
        }
        Span target = into.target();
        org.rondo.Request receive = Bridge.startReceive(team, target, into.receivedAs, source(source), tag(tag));
        return new Pending(List.of(receive), false, into.view == null, () -> {
            Status status = named(new Status(receive.await(), into.type));
            into.store(target, status.bytes());
            return status;
        });
    }

    /** Completes a receive of any size into a region. */
    Pending unpacking(org.rondo.Request receive, Region into) {
        return new Pending(List.of(receive), false, true, () -> {
            Status status = named(new Status(receive.await(), into.type));
            storeChecked(into, Bridge.received(receive));
            return status;
        });
    }

    Status sendReceive(Region data, int dest, int sendTag, Region into, int source, int receiveTag) {
        checkReceive(into, source, receiveTag);
        Span span = data.overlaps(into) ? data.copy() : data.read();
        org.rondo.Request send = start(data, span, dest, sendTag, Mode.STANDARD);
        Status status = receive(into, source, receiveTag);
        send.await();
        return status;
    }

    private boolean isUsual(int source, int tag) {
        return (source == MPI.PROC_NULL || source == MPI.ANY_SOURCE || (source >= 0 && source < peers.count()))
                && (tag >= 0 || tag == MPI.ANY_TAG);
    }

    Status probe(int source, int tag) {
        return named(new Status(team.probe(source(source), tag(tag))));
    }

    @Nullable
    Status tryProbe(int source, int tag) {
        return team.tryProbe(source(source), tag(tag))
                .map(Status::new)
                .map(this::named)
                .orElse(null);
    }

    /** Takes a probed message out of the reach of other receives. */
    org.rondo.Request claim(Status probed) {
        return Bridge.startReceiveAnySize(team, false, source(probed.source), tag(probed.tag));
    }
}
