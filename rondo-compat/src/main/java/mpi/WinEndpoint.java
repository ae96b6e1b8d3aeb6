package mpi;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.rondo.bridge.ByteWindow;

/** The state of a window, and the way into its calls. Each subclass from here to {@link Win} adds one chapter of them. */
abstract class WinEndpoint {
    final ByteWindow window;
    final Epochs epochs;
    final Targets targets;

    volatile Errhandler handler = MPI.ERRORS_ARE_FATAL;
    volatile boolean freed;

    /** Collective. {@code unit} is the bytes in which other ranks count their displacements here. */
    WinEndpoint(ByteWindow window, int unit, boolean dynamic) {
        this.window = window;
        this.epochs = new Epochs(window);
        this.targets = new Targets(window, epochs, unit, dynamic);
    }

    final void checkUsable() {
        if (Session.hasEnded()) Session.check();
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
            checkUsable();
            return Turn.call(body);
        } catch (MPIException | IllegalArgumentException error) {
            throw handle(error);
        }
    }

    final RuntimeException handle(RuntimeException thrown) {
        return handler.raise(window.team(), MPIException.of(thrown));
    }
}
