package org.rondo.runtime;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.rondo.fault.CallSite;
import org.rondo.fault.JobFailure;
import org.rondo.fault.LibraryCall;
import org.rondo.matching.Envelope;
import org.rondo.matching.Group;
import org.rondo.matching.Mailbox;
import org.rondo.matching.Operation;
import org.rondo.matching.Operation.Kind;
import org.rondo.memory.Memory;
import org.rondo.memory.Overlap;
import org.rondo.spi.Condition;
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
                if (buffered && !isBuffered(data, to)) awaitBlockingSend(startUnbuffered(data, type, to, tag));
                else if (to != Group.NO_RANK
                        && !(buffered && mailbox.trySend(group.toJob(to), context, tag, type, data, data.size()))) {
                    awaitBlockingSend(
                            startBlockingSend(buffered ? Kind.SEND : Kind.SYNCHRONOUS_SEND, data, type, to, tag, true));
                }
            } catch (Throwable thrown) {
                throw run.fail(thrown);
            }
            run.exit();
        }
    }

    /** Whether a send that may be buffered is, as far as a seed decides that. */
    private boolean isBuffered(Memory data, int to) {
        return run.choices == null || to == Group.NO_RANK || run.choices.buffers(group.toJob(to), data.size());
    }

    private Operation startUnbuffered(Memory data, int type, int to, int tag) {
        Operation send = new Operation()
                .address(Kind.SYNCHRONOUS_SEND, group, context, to, tag)
                .carry(type, data, 0, data.size());
        requireNonNull(run.choices).noteUnbuffered(send);
        mailbox.startSend(send);
        return send;
    }

    private void checkReceive(Memory target, int from) {
        try {
            if (run.checks != null && from != Group.NO_RANK) run.checks.checkReceive(target);
        } catch (JobFailure overlap) {
            throw run.fail(overlap);
        }
    }

    private Operation startBlockingSend(Kind kind, Memory data, int type, int to, int tag, boolean attended) {
        Operation send = run.progress.waiters.isEmpty() ? blockingSend : new Operation();
        send.address(kind, group, context, to, tag).carry(type, data, 0, data.size());
        send.attended = attended;
        mailbox.startSend(send);
        return send;
    }

    private void awaitBlockingSend(Operation send) {
        run.progress.finish(send, send);
        send.forget();
    }

    private Operation blockingReceive() {
        return run.progress.waiters.isEmpty() ? mailbox.blockingReceive() : new Operation();
    }

    public Receipt receive(Memory target, int type, int from, int tag) {
        try (var _ = run.hold()) {
            if (run.strict) checkReceive(target, from);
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
            return receiptOf(await(target, type, target.size(), from, tag));
        }
    }

    /** Takes a message of any size, whose type is {@link Envelope#ANY_TYPE} or {@link Envelope#OBJECT}. */
    public Received receiveAnySize(int type, int from, int tag) {
        try (var _ = run.hold()) {
            return received(await(Memory.EMPTY, type, Operation.ANY_SIZE, from, tag));
        }
    }

    /** Makes a blocking receive, and returns it if there was a message. */
    private @Nullable Operation await(Memory target, int type, long bytes, int from, int tag) {
        Arguments.source(group, from, tag);
        run.enter();
        if (recorder != null) recorder.receive(type, from, tag);
        Operation receive;
        try {
            receive = from == Group.NO_RANK ? null : awaitBlockingReceive(target, type, bytes, from, tag);
        } catch (Throwable thrown) {
            throw run.fail(thrown);
        }
        run.exit();
        return receive;
    }

    private Operation awaitBlockingReceive(Memory target, int type, long bytes, int from, int tag) {
        Operation receive = blockingReceive();
        mailbox.startReceive(
                receive.address(Kind.RECEIVE, group, context, from, tag).carry(type, target, 0, bytes));
        run.progress.finish(receive, receive);
        if (recorder != null) recorder.received(receive);
        return receive;
    }

    private Received received(@Nullable Operation receive) {
        Memory data = receive == null ? Memory.EMPTY : receive.data;
        return new Received(receiptOf(receive), data);
    }

    private Receipt receiptOf(@Nullable Operation receive) {
        if (receive == null) return Receipt.NONE;
        receive.forget();
        return run.receipts.of(group.fromJob(receive.peer), receive);
    }

    public Receipt sendReceive(
            Memory data, int sendType, int to, int sendTag, Memory target, int receiveType, int from, int receiveTag) {
        try (var _ = run.hold()) {
            Memory source = data;
            Arguments.destination(group, to, sendTag);
            Arguments.source(group, from, receiveTag);
            checkReceive(target, from);
            boolean sends = to != Group.NO_RANK;
            boolean receives = from != Group.NO_RANK;
            run.enter();
            if (recorder != null) recorder.sendReceive(source.size(), to, sendTag, from, receiveTag);
            Operation send = null;
            Operation receive = null;
            try {
                // The send comes first, so that a small message has left before the receive can overwrite it.
                boolean withheld = !run.strict && !isBuffered(source, to);
                boolean pending = sends
                        && (run.strict
                                || withheld
                                || !mailbox.trySend(
                                        group.toJob(to), context, sendTag, sendType, source, source.size()));
                if (pending) {
                    if (receives && Overlap.of(source, target, 0) != Overlap.NONE) source = run.spareCopyOf(source);
                    send = withheld
                            ? startUnbuffered(source, sendType, to, sendTag)
                            : startBlockingSend(standardSend, source, sendType, to, sendTag, false);
                    run.progress.inUse.add(send);
                }
                if (receives) receive = awaitBlockingReceive(target, receiveType, target.size(), from, receiveTag);
                if (send != null) {
                    run.progress.inUse.remove(send);
                    awaitBlockingSend(send);
                }
            } catch (Throwable thrown) {
                throw run.fail(thrown);
            }
            run.exit();
            return receiptOf(receive);
        }
    }

    public RequestState startSend(Memory data, int type, int to, int tag, boolean synchronous) {
        try (var _ = run.hold()) {
            Arguments.destination(group, to, tag);
            run.enter();
            if (recorder != null) recorder.startSend(type, data.size(), to, tag, synchronous);
            return start(synchronous ? Kind.SYNCHRONOUS_SEND : standardSend, data, type, data.size(), to, tag, null);
        }
    }

    public RequestState startReceive(Memory target, int type, long bytes, int from, int tag) {
        try (var _ = run.hold()) {
            Arguments.source(group, from, tag);
            run.enter();
            if (recorder != null) recorder.startReceive(type, from, tag);
            return start(Kind.RECEIVE, target, type, bytes, from, tag, null);
        }
    }

    /** The rest of a call that has been entered. */
    private RequestState start(
            Kind kind, Memory data, int type, long bytes, int peer, int tag, @Nullable Envelope claimed) {
        Operation operation = null;
        String call = "";
        if (run.strict && kind == Kind.RECEIVE) checkReceive(data, peer);
        try {
            if (peer != Group.NO_RANK) {
                boolean withheld = kind == Kind.SEND && !isBuffered(data, peer);
                operation = run.requests
                        .nextOperation()
                        .address(withheld ? Kind.SYNCHRONOUS_SEND : kind, group, context, peer, tag)
                        .carry(type, data, 0, bytes);
                sign(operation, run.progress.libraryCalls.current());
                if (run.strict || run.choices != null) operation.site = CallSite.here();
                if (run.strict) call = operation.describe().text();
                if (withheld) requireNonNull(run.choices).noteUnbuffered(operation);
                if (claimed != null) mailbox.startReceive(operation, claimed);
                else if (kind == Kind.RECEIVE) mailbox.startReceive(operation);
                else mailbox.startSend(operation);
            }
        } catch (Throwable thrown) {
            throw run.fail(thrown);
        }
        run.exit();
        RequestState request = new RequestState(run, operation, null, bytes == Operation.ANY_SIZE);
        if (run.checks != null && operation != null) run.checks.noteMessage(request, call, operation, data);
        return run.track(request);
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
            Envelope found = find(from, tag, waits, false);
            return from == Group.NO_RANK ? Receipt.NONE : found == null ? null : receiptOfWaiting(found);
        }
    }

    /** A probe after which only the result can receive the message. Null only if it does not wait. */
    public @Nullable Claim claim(int from, int tag, boolean waits) {
        try (var _ = run.hold()) {
            Envelope found = find(from, tag, waits, true);
            if (found == null) return from == Group.NO_RANK ? new Claim(this, null, Receipt.NONE) : null;
            return new Claim(this, found, receiptOfWaiting(found));
        }
    }

    private Receipt receiptOfWaiting(Envelope message) {
        return run.receipts.of(group.fromJob(message.peer), message);
    }

    private @Nullable Envelope find(int from, int tag, boolean waits, boolean claims) {
        Arguments.source(group, from, tag);
        run.enter();
        if (recorder != null) recorder.probe(from, tag, waits, claims);
        Envelope found = null;
        try {
            if (from != Group.NO_RANK) {
                Operation probe = blockingReceive()
                        .address(claims ? Kind.CLAIM : Kind.PROBE, group, context, from, tag)
                        .carry(0, Memory.EMPTY, 0, 0);
                if (!waits) found = run.choices == null ? lookForMessage(probe) : run.choices.probe(probe, false);
                if (waits || (claims && found != null)) found = claims ? awaitClaim(probe) : awaitMessage(probe);
                if (recorder != null && found != null) recorder.probed(found);
            }
        } catch (Throwable thrown) {
            throw run.fail(thrown);
        }
        run.exit();
        return found;
    }

    private Envelope awaitClaim(Operation claim) {
        mailbox.startClaim(claim);
        run.progress.finish(claim, claim);
        Envelope message = requireNonNull(claim.claimed);
        claim.claimed = null;
        return message;
    }

    private Envelope awaitMessage(Operation probe) {
        if (run.choices != null) return requireNonNull(run.choices.probe(probe, true));
        if (mailbox.peek(probe) == null) run.progress.await(new Arrival(mailbox, probe), probe);
        return requireNonNull(mailbox.peek(probe));
    }

    private record Arrival(Mailbox mailbox, Operation probe) implements Condition {
        @Override
        public boolean holds() {
            return mailbox.peek(probe) != null;
        }
    }

    private @Nullable Envelope lookForMessage(Operation probe) {
        Envelope found = mailbox.peek(probe);
        while (found == null && run.progress.poll()) found = mailbox.peek(probe);
        if (found == null) run.progress.relax();
        return found;
    }

    /** A claim's blocking receive. {@code bytes} may be {@link Operation#ANY_SIZE}. */
    Received receive(Claim claim, Memory target, int type, long bytes) {
        try (var _ = run.hold()) {
            Envelope message = claim.take();
            if (message == null) return received(null);
            int from = group.fromJob(message.peer);
            checkReceive(target, from);
            run.enter();
            if (recorder != null) recorder.receive(type, from, message.tag);
            Operation receive = blockingReceive().address(Kind.RECEIVE, group, context, from, message.tag);
            try {
                mailbox.startReceive(receive.carry(type, target, 0, bytes), message);
                run.progress.finish(receive, receive);
            } catch (Throwable thrown) {
                throw run.fail(thrown);
            }
            if (recorder != null) recorder.received(receive);
            run.exit();
            return received(receive);
        }
    }

    RequestState startReceive(Claim claim, Memory target, int type) {
        try (var _ = run.hold()) {
            Envelope message = claim.take();
            int from = message == null ? Group.NO_RANK : group.fromJob(message.peer);
            int tag = message == null ? 0 : message.tag;
            run.enter();
            if (recorder != null) recorder.startReceive(type, from, tag);
            return start(Kind.RECEIVE, target, type, target.size(), from, tag, message);
        }
    }
}
