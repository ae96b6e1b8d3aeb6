package mpi;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rondo.Team;
import org.rondo.bridge.ByteWindow;

/** The state of a window, and the way into its calls. Each subclass from here to {@link Win} adds one chapter of them. */
abstract class WinEndpoint {
    final ByteWindow window;
    final Epochs epochs;
    final Targets targets;

    /** Tells its session from a later one. */
    private final Team world = Session.world();

    volatile Errhandler handler = MPI.ERRORS_ARE_FATAL;
    volatile boolean freed;

    /** Collective. {@code unit} is the bytes in which other ranks count their displacements here. */
    WinEndpoint(ByteWindow window, int unit, boolean dynamic) {
        this.window = window;
        this.epochs = new Epochs(window);
        this.targets = new Targets(window, epochs, unit, dynamic);
    }

    final void checkUsable() {
        if (freed) throw new MPIException(MPI.ERR_WIN, "The window has been freed");
    }

    /** Runs the body of a call in this thread's {@link Turn}, and gives its errors to the handler. */
    final void run(Runnable body) {
        boolean _ = call(() -> {
            body.run();
            return true;
        });
    }

    final <T extends @Nullable Object> T call(Supplier<T> body) {
        try {
            if (hasOutlivedItsSession()) throw outlived();
            checkUsable();
            return Turn.call(body);
        } catch (MPIException | IllegalArgumentException | IllegalStateException error) {
            throw handle(error);
        }
    }

    /** The core refuses a window whose session has ended, so no call need look first. */
    final RuntimeException handle(RuntimeException thrown) {
        if (hasOutlivedItsSession()) return outlived();
        if (thrown instanceof IllegalStateException) return thrown;
        return handler.raise(window.team(), MPIException.of(thrown));
    }

    private boolean hasOutlivedItsSession() {
        return Session.hasEnded() || !world.equals(Session.world());
    }

    private static MPIException outlived() {
        return new MPIException(MPI.ERR_WIN, "The window ended with MPI.Finalize");
    }
}
