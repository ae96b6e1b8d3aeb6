package org.rondo;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.Failure;
import org.rondo.memory.Memory;
import org.rondo.reduce.Element;
import org.rondo.reduce.Operator;
import org.rondo.runtime.Communicator;
import org.rondo.runtime.Facade;
import org.rondo.runtime.Internals;
import org.rondo.runtime.Receipt;
import org.rondo.runtime.RequestState;

/** Turns the runtime's objects into this package's, and back. */
final class Api implements Facade, Internals<Team, Request, Span, Status> {
    static final Api INSTANCE = new Api();

    private Api() {}

    /** Not a lambda, whose linking would slow the start of every job. */
    record OnTeam(RankProgram program) implements Facade.Program {
        @Override
        public void run(Communicator world) throws Exception {
            program.run(new Team(world));
        }
    }

    @Override
    public RondoException exceptionOf(Failure failure) {
        String message = failure.message();
        return switch (failure.kind()) {
            case RANK -> new RankFailedException(message, failure.rank(), failure.status(), failure.cause());
            case DEADLOCK -> {
                RankWait[] waits = new RankWait[failure.waits().size()];
                Arrays.setAll(waits, rank -> new RankWait(rank, failure.waits().get(rank)));
                yield new DeadlockException(message, waits);
            }
            case MISMATCH -> new MismatchException(message);
            case TIME_LIMIT -> new TimeLimitException(message);
            case OTHER -> new RondoException(message, failure.cause());
        };
    }

    @Override
    public Communicator communicatorOf(Team team) {
        return team.communicator;
    }

    @Override
    public Team teamOf(Communicator communicator) {
        return new Team(communicator);
    }

    @Override
    public RequestState stateOf(Request request) {
        return request.state;
    }

    @Override
    public Request requestOf(RequestState state) {
        return new Request(state);
    }

    @Override
    public Memory memoryOf(@Nullable Span span, String name, boolean written) {
        return written ? Span.writable(span, name) : Span.readable(span, name);
    }

    @Override
    public Element typeOf(Span span) {
        return span.type.element;
    }

    @Override
    public Span spanOf(Memory memory, Element type) {
        return new Span(memory, DataType.of(type));
    }

    @Override
    public Status statusOf(Receipt receipt) {
        return Status.of(receipt);
    }

    @Override
    public Operator operatorOf(Object op) {
        return ((Op) op).operator;
    }

    @Override
    public Job neverSimulated(Object job) {
        return ((Job) job).neverSimulated();
    }
}
