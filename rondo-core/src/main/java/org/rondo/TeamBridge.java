package org.rondo;

import java.util.stream.IntStream;
import org.rondo.bridge.Bridge;
import org.rondo.gate.Hold;
import org.rondo.launch.RankProcess;
import org.rondo.launch.Settings;
import org.rondo.matching.Envelope;
import org.rondo.matching.Group;
import org.rondo.matching.Operation;
import org.rondo.memory.Memory;
import org.rondo.watch.CallSite;
import org.rondo.watch.Failure;
import org.rondo.watch.LibraryCall;

/** The core's side of the {@link Bridge}, which finds it by name. */
final class TeamBridge implements Bridge {
    @Override
    public void send(Team team, Span data, Typing typing, int to, int tag, boolean synchronous) {
        team.messages().send(Arguments.readable(data, "data"), code(data, typing), to, tag, synchronous);
    }

    @Override
    public Request startSend(Team team, Span data, Typing typing, int to, int tag, boolean synchronous) {
        return team.messages().startSend(Arguments.readable(data, "data"), code(data, typing), to, tag, synchronous);
    }

    @Override
    public Status receive(Team team, Span into, Typing typing, int from, int tag) {
        return team.messages().receive(Arguments.writable(into, "into"), code(into, typing), from, tag);
    }

    @Override
    public Request startReceive(Team team, Span into, Typing typing, int from, int tag) {
        Memory target = Arguments.writable(into, "into");
        return team.messages().startReceive(target, code(into, typing), target.size(), from, tag);
    }

    private static int code(Span span, Typing typing) {
        if (typing == Typing.EXACT) return TeamMessages.typeOf(span);
        return typing == Typing.ANY ? Envelope.ANY_TYPE : Envelope.OBJECT;
    }

    @Override
    public Request startReceiveAnySize(Team team, boolean object, int from, int tag) {
        int type = object ? Envelope.OBJECT : Envelope.ANY_TYPE;
        return team.messages().startReceive(Memory.EMPTY, type, Operation.ANY_SIZE, from, tag);
    }

    @Override
    public Span received(Request complete) {
        return new Span(
                complete.message == null ? Memory.EMPTY : complete.message.data,
                complete.await().type());
    }

    @Override
    public void detach(Request send) {
        try (var _ = send.run.hold()) {
            Operation operation = send.message;
            if (operation == null || send.isDone()) return;
            Memory copy = Memory.zeros(operation.data.size());
            Memory.copy(operation.data, 0, copy, 0, copy.size());
            operation.data = copy;
        }
    }

    @Override
    public int[] members(Team team) {
        return IntStream.range(0, team.size()).map(team.group::toJob).toArray();
    }

    @Override
    public Team aside(Team team) {
        Group group = team.group.aside();
        return new Team(team.run, group, team.run.engine.overMessages(group), null);
    }

    @Override
    public Team subteam(Team team, int[] ranks, int tag) {
        return TeamSplits.among(team.run, aside(team), ranks, tag);
    }

    @Override
    public Hold enter(Team team, String name, int signature, Object operands) {
        return new LibraryHold(team.run, new LibraryCall(name, signature, operands));
    }

    @Override
    public void checkAccess(Span span, String name, boolean written) {
        var _ = written ? Arguments.writable(span, name) : Arguments.readable(span, name);
    }

    @Override
    public int number(Team team) {
        return team.group.number();
    }

    @Override
    public RondoException mismatch(Team team, String report) {
        return team.run.fail(Failure.of(Failure.Kind.MISMATCH, team.run.backend.rank(), report));
    }

    @Override
    public String callSite() {
        return CallSite.here();
    }

    @Override
    public boolean isStrict(Team team) {
        return team.run.strict;
    }

    @Override
    public boolean isLaunched() {
        return RankProcess.backend() != null;
    }

    @Override
    public boolean isOnThreads() {
        return !isLaunched() && Settings.isOnThreads();
    }

    @Override
    public RondoException fail(Team team, Throwable thrown) {
        return team.run.fail(thrown);
    }

    @Override
    public void finish(Team team) {
        if (!team.run.tryHold()) throw team.run.refusal();
        try {
            team.run.finish();
        } finally {
            team.run.release();
        }
    }
}
