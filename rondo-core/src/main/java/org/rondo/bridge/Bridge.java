package org.rondo.bridge;

import java.lang.reflect.Constructor;
import org.rondo.Request;
import org.rondo.RondoException;
import org.rondo.Span;
import org.rondo.Status;
import org.rondo.Team;
import org.rondo.gate.Hold;

/** The calls that MPI's rules and Rondo's libraries need beyond those of {@link Team}. */
public interface Bridge {
    Bridge CORE = load();

    /** What a send or receive declares its data to be. */
    enum Typing {
        /** The type of its span. */
        EXACT,
        /** Bytes, which match elements of any type. An empty send also matches an object. */
        ANY,
        /** An encoded object. */
        OBJECT
    }

    void send(Team team, Span data, Typing typing, int to, int tag, boolean synchronous);

    Request startSend(Team team, Span data, Typing typing, int to, int tag, boolean synchronous);

    Status receive(Team team, Span into, Typing typing, int from, int tag);

    Request startReceive(Team team, Span into, Typing typing, int from, int tag);

    /** Starts a receive that makes room for whatever comes, which {@link #received} then gives. */
    Request startReceiveAnySize(Team team, boolean object, int from, int tag);

    Span received(Request complete);

    /** Makes a send from the Java heap go on from a copy, so that its span may change. */
    void detach(Request send);

    /** The job's number for each rank of the team. */
    int[] members(Team team);

    /** A team of the same ranks whose messages match no others. It is made locally, and serves for messages only. */
    Team aside(Team team);

    /** A team of some ranks, in their given order. It is collective among them alone. */
    Team subteam(Team team, int[] ranks, int tag);

    /**
     * Begins a library call, or refuses it as the team would. Until the result is closed the rank's other threads are
     * kept out, reports and traces give its steps this name, and they match only those of an equal signature.
     *
     * @param operands names the objects that it works on, in its {@code toString}
     */
    Hold enter(Team team, String name, int signature, Object operands);

    /** Begins a library call that works on no object but the team's own. */
    default Hold enter(Team team, String name) {
        return enter(team, name, name.hashCode(), "");
    }

    /** Throws as a call of a team would, for a span that it is to read or write. */
    void checkAccess(Span span, String name, boolean written);

    /** The same on all members, and different from that of every other team of theirs. */
    int number(Team team);

    /** Fails the job with the report of a mismatch. */
    RondoException mismatch(Team team, String report);

    /** The user's line from which this thread called Rondo. */
    String callSite();

    boolean isStrict(Team team);

    /** Whether a launcher reports this rank's failure and ends its process. */
    boolean isLaunched();

    boolean isOnThreads();

    /** Fails the job as if the rank's program had ended with this exception. */
    RondoException fail(Team team, Throwable thrown);

    /** Ends the team's run now, together with the other ranks. */
    void finish(Team team);

    /** The implementation is private to the package whose insides it opens. */
    private static Bridge load() {
        try {
            Constructor<?> constructor = Class.forName("org.rondo.TeamBridge").getDeclaredConstructor();
            constructor.setAccessible(true);
            return (Bridge) constructor.newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("The core has no bridge", e);
        }
    }
}
