package org.rondo.bridge;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rondo.Job;
import org.rondo.Request;
import org.rondo.Span;
import org.rondo.Status;
import org.rondo.Team;
import org.rondo.fault.CallSite;
import org.rondo.fault.Failure;
import org.rondo.fault.LibraryCall;
import org.rondo.gate.Gate;
import org.rondo.gate.Hold;
import org.rondo.launch.ExitAdvice;
import org.rondo.launch.Membership;
import org.rondo.launch.RankProcess;
import org.rondo.launch.Settings;
import org.rondo.matching.Envelope;
import org.rondo.matching.Operation;
import org.rondo.memory.Crc;
import org.rondo.memory.Memory;
import org.rondo.runtime.Communicator;
import org.rondo.runtime.Internals;
import org.rondo.runtime.LibraryHold;
import org.rondo.runtime.RequestState;
import org.rondo.runtime.Run;
import org.rondo.runtime.Splits;

/** The calls that MPI's rules and Rondo's libraries need beyond those of {@link Team}. */
public final class Bridge {
    /** What a send or receive declares its data to be. */
    public enum Typing {
        /** The type of its span. */
        EXACT,
        /** Bytes, which match elements of any type. An empty send also matches an object. */
        ANY,
        /** An encoded object. */
        OBJECT
    }

    /** It is first used with a team or a job in hand, and so after the API has offered it. */
    static final class Api {
        @SuppressWarnings("unchecked")
        static final Internals<Team, Request, Span, Status> INTERNALS =
                (Internals<Team, Request, Span, Status>) requireNonNull(Internals.offered());
    }

    private Bridge() {}

    static Communicator of(Team team) {
        requireNonNull(team, "team");
        return Api.INTERNALS.communicatorOf(team);
    }

    public static void send(Team team, Span data, Typing typing, int to, int tag, boolean synchronous) {
        of(team).messages().send(Api.INTERNALS.memoryOf(data, "data", false), code(data, typing), to, tag, synchronous);
    }

    public static Request startSend(Team team, Span data, Typing typing, int to, int tag, boolean synchronous) {
        Memory source = Api.INTERNALS.memoryOf(data, "data", false);
        return Api.INTERNALS.requestOf(of(team).messages().startSend(source, code(data, typing), to, tag, synchronous));
    }

    public static Status receive(Team team, Span into, Typing typing, int from, int tag) {
        Memory target = Api.INTERNALS.memoryOf(into, "into", true);
        return Api.INTERNALS.statusOf(of(team).messages().receive(target, code(into, typing), from, tag));
    }

    public static Request startReceive(Team team, Span into, Typing typing, int from, int tag) {
        Memory target = Api.INTERNALS.memoryOf(into, "into", true);
        return Api.INTERNALS.requestOf(
                of(team).messages().startReceive(target, code(into, typing), target.size(), from, tag));
    }

    private static int code(Span span, Typing typing) {
        if (typing == Typing.EXACT) return Api.INTERNALS.typeOf(span).code();
        return typing == Typing.ANY ? Envelope.ANY_TYPE : Envelope.OBJECT;
    }

    /** Starts a receive that makes room for whatever comes, which {@link #received} then gives. */
    public static Request startReceiveAnySize(Team team, boolean object, int from, int tag) {
        int type = object ? Envelope.OBJECT : Envelope.ANY_TYPE;
        return Api.INTERNALS.requestOf(
                of(team).messages().startReceive(Memory.EMPTY, type, Operation.ANY_SIZE, from, tag));
    }

    public static Span received(Request complete) {
        RequestState state = Api.INTERNALS.stateOf(complete);
        return Api.INTERNALS.spanOf(
                Objects.requireNonNullElse(state.data(), Memory.EMPTY),
                state.await().element());
    }

    /** Makes a send from the Java heap go on from a copy, so that its span may change. */
    public static void detach(Request send) {
        Api.INTERNALS.stateOf(send).detach();
    }

    /** The job's number for each rank of the team. */
    public static int[] members(Team team) {
        return of(team).group.members();
    }

    public static boolean isOnOneHost(Team team) {
        return of(team).isOnOneHost();
    }

    /** A team of the same ranks whose messages match no others. It is made locally, and serves for messages only. */
    public static Team aside(Team team) {
        return Api.INTERNALS.teamOf(of(team).aside());
    }

    /**
     * A source of memory that the garbage collector frees, and that a {@link ByteWindow} reaches without messages. Any
     * thread may use it, at any time. It gives null when it has none.
     */
    public static LongFunction<@Nullable MemorySegment> collectedMemory(Team team) {
        return of(team).collectedMemory();
    }

    /** Like {@link Team#subteam}, where the ranks must also agree on a tag. */
    public static Team subteam(Team team, int[] ranks, int tag) {
        return Api.INTERNALS.teamOf(Splits.among(of(team), ranks, tag));
    }

    /**
     * Begins a library call, or refuses it as the team would. Until the result is closed it counts as a collective
     * of the team, reports and traces give its steps this name, and they match only those of an equal signature.
     *
     * @param operands names the objects that it works on, in its {@code toString}
     */
    public static Hold enter(Team team, String name, int signature, Object operands) {
        return new LibraryHold(of(team), new LibraryCall(name, signature, operands));
    }

    /** Begins a library call that works on no object but the team's own. */
    public static Hold enter(Team team, String name) {
        return enter(team, name, name.hashCode(), "");
    }

    /** Keeps the rank's other threads out of Rondo until the result is closed, except while this one waits in a call. */
    public static Gate lock(Team team) {
        return of(team).run.lock();
    }

    /** Runs code of the program's with that lock given up. */
    public static <T> T unlocked(Team team, Supplier<T> body) {
        return of(team).run.outsideGate(body);
    }

    /** Throws as a call of a team would, for a span that it is to read or write. */
    public static void checkAccess(Span span, String name, boolean written) {
        var _ = Api.INTERNALS.memoryOf(span, name, written);
    }

    /** The CRC-32C of a span's bytes. */
    public static long checksum(Span data) {
        return Crc.of(Api.INTERNALS.memoryOf(data, "data", false));
    }

    /** The same on all members, and different from that of every other team of theirs. */
    public static int number(Team team) {
        return of(team).group.number();
    }

    /** Stands for this rank's part in the run to which a team belongs. */
    public static Object runOf(Team team) {
        return of(team).run;
    }

    /** Has something local let go of when the team's run ends, well or not. */
    public static void atEndOfRun(Team team, Runnable release) {
        of(team).run.atEnd(release);
    }

    /** Throws as any call would, if the job has failed. */
    public static void checkRunning(Team team) {
        of(team).run.hold().close();
    }

    /** Fails the job with the report of a mismatch. */
    public static RuntimeException mismatch(Team team, String report) {
        Run run = of(team).run;
        return run.fail(Failure.of(Failure.Kind.MISMATCH, run.rank(), report));
    }

    /** The user's line from which this thread called Rondo. */
    public static String callSite() {
        return CallSite.here();
    }

    public static boolean isStrict(Team team) {
        return of(team).run.isStrict();
    }

    /** The same job, but no setting makes it a simulation, which might run its program many times. */
    public static Job neverSimulated(Job job) {
        return (Job) Api.INTERNALS.neverSimulated(job);
    }

    public static boolean isSeeded(Team team) {
        return of(team).run.isSeeded();
    }

    /** Tells strict mode that the program need not await a request. */
    public static void release(Request request) {
        Api.INTERNALS.stateOf(request).release();
    }

    /** Whether a request's data has moved. Unlike a test, it does not poll, and no seed decides it. */
    public static boolean isDone(Request request) {
        return Api.INTERNALS.stateOf(request).isDone();
    }

    /** Makes {@code Rondo.join} return the team of a rank that is a thread, on that thread and those that it starts. */
    public static void offerToJoin(Team team) {
        Membership.offer(of(team));
    }

    /** Whether the rank has ended its run, or closed its team. */
    public static boolean hasLeft(Team team) {
        Communicator communicator = of(team);
        return communicator.run.hasLeft() || communicator.isClosed();
    }

    /** Fails the job with this report and exit status. */
    public static RuntimeException fail(Team team, String report, int status) {
        Run run = of(team).run;
        return run.fail(new Failure(Failure.Kind.RANK, run.rank(), status, report, null));
    }

    /** Whether a launcher reports this rank's failure and ends its process. It must have joined its job. */
    public static boolean isLaunched() {
        return RankProcess.isRank() || Membership.isOffered();
    }

    /** Whether the calling thread's rank is a thread that stands for a process, and so can join only one run. */
    public static boolean isOffered() {
        return Membership.isOffered();
    }

    /** Sets what the report of an exit in the middle of a run tells the user to do. */
    public static void adviseOnExit(String advice) {
        ExitAdvice.set(advice);
    }

    public static boolean isOnThreads() {
        return !isLaunched() && Settings.isOnThreads();
    }

    /** Fails the job as if the rank's program had ended with this exception. */
    public static RuntimeException fail(Team team, Throwable thrown) {
        return of(team).run.fail(thrown);
    }

    /** Ends the team's run now, together with the other ranks. */
    public static void finish(Team team) {
        Run run = of(team).run;
        if (!run.tryHold()) throw run.refusal();
        try (run) {
            run.checkNotInUse();

            run.finish();
        }
    }
}
