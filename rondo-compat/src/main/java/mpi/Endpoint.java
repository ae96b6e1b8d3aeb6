package mpi;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rondo.Team;
import org.rondo.gate.Gate;

/**
 * The state of a communicator, and the way into its calls. The calls are too many for one file, so each subclass from
 * here to {@link Comm} adds one chapter of them.
 */
abstract class Endpoint {
    /** Null before {@code Init}, once freed, and on a rank that is no member. */
    private volatile @Nullable Peers peers;

    private volatile @Nullable Messages messages;
    private volatile @Nullable Collectives collectives;

    /** The messages of the collectives that the core does not have. Null until there is one. */
    private @Nullable Messages aside;

    /** Null until the program chooses, because the dialects' defaults differ. */
    private volatile @Nullable Errhandler handler;

    /** The thread that is in a blocking collective of those. */
    private @Nullable Thread exchanger;

    volatile String name = "";

    void bind(Peers bound, String boundName) {
        messages = new Messages(bound);
        collectives = bound.areRemote() ? new BetweenGroups(this, bound) : new WithinGroup(bound.all());
        aside = null;
        handler = null;
        peers = bound;
        name = boundName;
    }

    final void unbind() {
        messages().close();
        peers = null;
        messages = null;
        collectives = null;
        aside = null;
    }

    final boolean isBound() {
        return peers != null;
    }

    /** The peers, even after {@code Finalize}. */
    final Peers lastPeers() {
        Peers own = peers;
        if (own != null) return own;
        throw unusable();
    }

    private static MPIException unusable() {
        Session.check();
        return new MPIException(
                MPI.ERR_COMM, "The communicator is null: it was freed, or this rank is no member of it");
    }

    final Peers peers() {
        // A communicator is bound only after Init.
        if (Session.hasEnded()) Session.check();
        return lastPeers();
    }

    /** All ranks, of both groups if there are two. */
    final Team team() {
        return peers().all();
    }

    final Collectives collectives() {
        Collectives own = collectives;
        if (own != null && !Session.hasEnded()) return own;
        throw unusable();
    }

    final Messages messages() {
        Messages own = messages;
        if (own != null && !Session.hasEnded()) return own;
        throw unusable();
    }

    final Exchange exchange() {
        Peers own = peers();
        checkNoOtherExchanger();
        if (aside == null) aside = new Messages(own.aside());
        return new Exchange(aside, own);
    }

    private void checkNoOtherExchanger() {
        if (exchanger == null || exchanger.equals(Thread.currentThread())) return;
        throw new IllegalStateException(
                "Two collectives at once: another thread is in a collective on this communicator."
                        + " Let the threads take turns, or give each a dup() of it.");
    }

    /** Starts an {@link #exchange}, and waits for it. */
    final void complete(Supplier<Request> start) {
        Turn.run(() -> {
            checkNoOtherExchanger();
            exchanger = Thread.currentThread();
            try {
                start.get().waitFor();
            } finally {
                exchanger = null;
            }
        });
    }

    final boolean isRoot(int root) {
        return peers().isRoot(root);
    }

    /** This rank's part in a collective with a root, unless it has none. */
    final @Nullable Region part(@Nullable Object buf, int offset, int count, Datatype type, int root) {
        return peers().hasPart(root) ? Region.of(buf, offset, count, type) : null;
    }

    /** The same in a broadcast, where the root has one too. */
    final @Nullable Region broadcastItems(@Nullable Object buf, int offset, int count, Datatype type, int root) {
        return isRoot(root) ? Region.of(buf, offset, count, type) : part(buf, offset, count, type, root);
    }

    final @Nullable Errhandler handler() {
        return handler;
    }

    final synchronized void handleWith(@Nullable Errhandler chosen) {
        messages().recovers = MPI.ERRORS_RETURN.equals(chosen);
        handler = chosen;
    }

    final void sendIn(
            Messages.Mode mode, @Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
        Gate turn = Turn.take();
        try {
            messages().send(Region.of(buf, offset, count, type), dest, tag, mode);
        } catch (MPIException | IllegalArgumentException error) {
            throw handle(error);
        } finally {
            Turn.release(turn);
        }
    }

    final Prequest persistentSend(Region data, int dest, int tag, Messages.Mode mode) {
        Messages own = messages();
        return new Prequest(() -> call(() -> own.prepareSend(data, dest, tag, mode)));
    }

    final Prequest persistentReceive(Region into, int source, int tag) {
        Messages own = messages();
        return new Prequest(() -> call(() -> own.prepareReceive(into, source, tag)));
    }

    /** Runs the body of a call that communicates, in this thread's {@link Turn}. */
    final void run(Runnable body) {
        Gate turn = Turn.take();
        try {
            runLocally(body);
        } finally {
            Turn.release(turn);
        }
    }

    /** Runs the body of a call that communicates, in this thread's {@link Turn}. */
    final <T extends @Nullable Object> T call(Supplier<T> body) {
        Gate turn = Turn.take();
        try {
            return callLocally(body);
        } finally {
            Turn.release(turn);
        }
    }

    /** Runs the body of a call, and gives its errors to the handler. */
    final void runLocally(Runnable body) {
        try {
            body.run();
        } catch (MPIException | IllegalArgumentException error) {
            throw handle(error);
        }
    }

    /** Runs the body of a call, and gives its errors to the handler. */
    final <T extends @Nullable Object> T callLocally(Supplier<T> body) {
        try {
            return body.get();
        } catch (MPIException | IllegalArgumentException error) {
            throw handle(error);
        }
    }

    /** Gives an error to the handler. The calls that must be fastest catch theirs themselves, and make no lambda. */
    final RuntimeException handle(RuntimeException thrown) {
        MPIException error = MPIException.of(thrown);
        Errhandler chosen = handler;
        Peers own = peers;
        if (chosen == null) chosen = isCalledAsOpenMpi() ? MPI.ERRORS_ARE_FATAL : MPI.ERRORS_RETURN;
        return own == null ? error : chosen.raise(own.all(), error);
    }

    /** Errors are fatal by default in Open MPI, while MPJ Express throws. Only errors pay for finding the dialect. */
    private static boolean isCalledAsOpenMpi() {
        String called = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.takeWhile(frame -> hasCalls(frame.getDeclaringClass()))
                        .reduce((_, outer) -> outer))
                .orElseThrow()
                .getMethodName();
        return !Character.isUpperCase(called.charAt(0));
    }

    /** Not by its package, which a program's own classes may share. */
    private static boolean hasCalls(Class<?> type) {
        return Endpoint.class.isAssignableFrom(type)
                || WinEndpoint.class.isAssignableFrom(type)
                || type == Prequest.class
                || type == Message.class
                || type == Turn.class;
    }
}
