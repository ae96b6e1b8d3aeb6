package org.rondo.runtime;

import org.jspecify.annotations.Nullable;
import org.rondo.fault.CallSite;
import org.rondo.fault.LibraryCall;
import org.rondo.matching.Envelope;
import org.rondo.matching.Group;
import org.rondo.matching.Mailbox;
import org.rondo.matching.Operation;
import org.rondo.matching.Operation.Kind;
import org.rondo.memory.Memory;
import org.rondo.memory.Overlap;
import org.rondo.trace.MessageRecorder;

/** Turns a team's message calls into operations of the rank's {@link Mailbox}. A type is an {@link Envelope}'s. */
public final class Messages {
    private final Run run;
    private final Mailbox mailbox;
    private final Group group;
    private final @Nullable MessageRecorder recorder;
    private final int context;
    private final Kind standardSend;
    private final Operation blockingSend = new Operation();

    Messages(Run run, Group group) {
        this.run = run;
        this.mailbox = run.mailbox;
        this.group = group;
        this.recorder = run.recorder == null ? null : new MessageRecorder(run.recorder, mailbox, group);
        this.context = group.messageContext();
        this.standardSend = run.strict ? Kind.SYNCHRONOUS_SEND : Kind.SEND;
    }

    /** A message for which the mailbox has made room. That of an object is a {@code byte[]}. */
    public record Received(Receipt receipt, Memory data) {}

    public void send(Memory data, int type, int to, int tag, boolean synchronous) {
        try (var _ = run.hold()) {
            Arguments.destination(group, to, tag);
            run.enter();
            if (recorder != null) recorder.send(type, data.size(), to, tag, synchronous);
            try {
                boolean buffered = !synchronous && !run.strict;
                if (to != Group.NO_RANK
                        && !(buffered && mailbox.trySend(group.toJob(to), context, tag, type, data, data.size()))) {
                    startBlockingSend(buffered ? Kind.SEND : Kind.SYNCHRONOUS_SEND, data, type, to, tag, true);
                    awaitBlockingSend();
                }
            } catch (Throwable thrown) {
                throw run.fail(thrown);
            }
            run.exit();
        }
    }

    private void startBlockingSend(Kind kind, Memory data, int type, int to, int tag, boolean attended) {
        blockingSend.address(kind, group, context, to, tag).carry(type, data, 0, data.size());
        blockingSend.attended = attended;
        mailbox.startSend(blockingSend);
    }

    private void awaitBlockingSend() {
        run.progress.await(blockingSend, blockingSend);
        blockingSend.forget();
    }

    public Receipt receive(Memory target, int type, int from, int tag) {
        try (var _ = run.hold()) {
            if (from >= 0 && from < group.size() && tag >= 0) {
                run.enter();
                if (recorder != null) recorder.receive(type, from, tag);
                int bytes;
                try {
                    bytes = mailbox.tryReceive(
                            group.toJob(from), context, tag, type, target, run.progress.eagerPolls());
                } catch (Throwable thrown) {
                    throw run.fail(thrown);
                }
                if (recorder != null) recorder.triedReceive(from, tag, bytes);
                run.exit();
                if (bytes >= 0) return run.receipts.of(from, tag, type, bytes);
            }
            return await(target, type, target.size(), from, tag) ? received() : Receipt.NONE;
        }
    }

    /** Takes a message of any size, whose type is {@link Envelope#ANY_TYPE} or {@link Envelope#OBJECT}. */
    public Received receiveAnySize(int type, int from, int tag) {
        try (var _ = run.hold()) {
            if (!await(Memory.EMPTY, type, Operation.ANY_SIZE, from, tag))
                return new Received(Receipt.NONE, Memory.EMPTY);
            Memory data = mailbox.blockingReceive().data;
            return new Received(received(), data);
        }
    }

    /** Makes a blocking receive, and returns whether there was a message. */
    private boolean await(Memory target, int type, long bytes, int from, int tag) {
        Arguments.source(group, from, tag);
        run.enter();
        if (recorder != null) recorder.receive(type, from, tag);
        try {
            if (from != Group.NO_RANK) awaitBlockingReceive(target, type, bytes, from, tag);
        } catch (Throwable thrown) {
            throw run.fail(thrown);
        }
        run.exit();
        return from != Group.NO_RANK;
    }

    private void awaitBlockingReceive(Memory target, int type, long bytes, int from, int tag) {
        Operation receive = mailbox.blockingReceive();
        mailbox.startReceive(
                receive.address(Kind.RECEIVE, group, context, from, tag).carry(type, target, 0, bytes));
        run.progress.await(receive, receive);
        if (recorder != null) recorder.received(receive);
    }

    private Receipt received() {
        Operation receive = mailbox.blockingReceive();
        receive.forget();
        return run.receipts.of(group.fromJob(receive.peer), receive);
    }

    public Receipt sendReceive(
            Memory data, int sendType, int to, int sendTag, Memory target, int receiveType, int from, int receiveTag) {
        try (var _ = run.hold()) {
            Memory source = data;
            Arguments.destination(group, to, sendTag);
            Arguments.source(group, from, receiveTag);
            boolean sends = to != Group.NO_RANK;
            boolean receives = from != Group.NO_RANK;
            run.enter();
            if (recorder != null) recorder.sendReceive(source.size(), to, sendTag, from, receiveTag);
            try {
                // The send comes first, so that a small message has left before the receive can overwrite it.
                boolean pending = sends
                        && (run.strict
                                || !mailbox.trySend(
                                        group.toJob(to), context, sendTag, sendType, source, source.size()));
                if (pending) {
                    if (receives && Overlap.of(source, target, 0) != Overlap.NONE) source = run.spare.copyOf(source);
                    startBlockingSend(standardSend, source, sendType, to, sendTag, false);
                }
                if (receives) awaitBlockingReceive(target, receiveType, target.size(), from, receiveTag);
                if (pending) awaitBlockingSend();
            } catch (Throwable thrown) {
                throw run.fail(thrown);
            }
            run.exit();
            return receives ? received() : Receipt.NONE;
        }
    }

    public RequestState startSend(Memory data, int type, int to, int tag, boolean synchronous) {
        try (var _ = run.hold()) {
            Arguments.destination(group, to, tag);
            run.enter();
            if (recorder != null) recorder.startSend(type, data.size(), to, tag, synchronous);
            return start(synchronous ? Kind.SYNCHRONOUS_SEND : standardSend, data, type, data.size(), to, tag);
        }
    }

    public RequestState startReceive(Memory target, int type, long bytes, int from, int tag) {
        try (var _ = run.hold()) {
            Arguments.source(group, from, tag);
            run.enter();
            if (recorder != null) recorder.startReceive(type, from, tag);
            return start(Kind.RECEIVE, target, type, bytes, from, tag);
        }
    }

    /** The rest of a call that has been entered. */
    private RequestState start(Kind kind, Memory data, int type, long bytes, int peer, int tag) {
        Operation operation = null;
        try {
            if (peer != Group.NO_RANK) {
                operation = run.requests
                        .nextOperation()
                        .address(kind, group, context, peer, tag)
                        .carry(type, data, 0, bytes);
                sign(operation, run.progress.library());
                if (run.strict) operation.site = CallSite.here();
                if (kind == Kind.RECEIVE) mailbox.startReceive(operation);
                else mailbox.startSend(operation);
            }
        } catch (Throwable thrown) {
            throw run.fail(thrown);
        }
        run.exit();
        return run.requests.add(new RequestState(run, operation, null, bytes == Operation.ANY_SIZE));
    }

    /** A library's messages belong to its call, as those of a collective do. */
    private static void sign(Operation operation, @Nullable LibraryCall library) {
        if (library == null && operation.collective == null) return;
        operation.collective = library;
        if (library != null) operation.type = Envelope.typeOf(library, operation.type);
    }

    /** Null only if it does not wait. */
    public @Nullable Receipt probe(int from, int tag, boolean waits) {
        try (var _ = run.hold()) {
            Arguments.source(group, from, tag);
            run.enter();
            if (recorder != null) recorder.probe(from, tag, waits);
            Receipt status = Receipt.NONE;
            try {
                if (from != Group.NO_RANK) {
                    Operation probe = mailbox.blockingReceive().address(Kind.PROBE, group, context, from, tag);
                    Envelope found = waits ? awaitMessage(probe) : lookForMessage(probe);
                    if (recorder != null && found != null) recorder.probed(found);
                    status = found == null ? null : run.receipts.of(group.fromJob(found.peer), found);
                }
            } catch (Throwable thrown) {
                throw run.fail(thrown);
            }
            run.exit();
            return status;
        }
    }

    private Envelope awaitMessage(Operation probe) {
        for (int idle = 0; ; idle = run.progress.step(idle, probe)) {
            Envelope found = mailbox.peek(probe);
            if (found != null) return found;
        }
    }

    private @Nullable Envelope lookForMessage(Operation probe) {
        Envelope found = mailbox.peek(probe);
        while (found == null && run.progress.poll()) found = mailbox.peek(probe);
        if (found == null) run.progress.relax();
        return found;
    }
}
