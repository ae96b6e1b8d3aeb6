package mpi;

import org.jspecify.annotations.Nullable;
import org.rondo.Team;
import org.rondo.bridge.Bridge;

/** What a communicator or a window does about an error: {@link MPI#ERRORS_ARE_FATAL} or {@link MPI#ERRORS_RETURN}. Immutable. */
public final class Errhandler {
    private final String name;

    Errhandler(String name) {
        this.name = name;
    }

    static Errhandler checked(@Nullable Errhandler handler) {
        if (handler == null) throw new MPIException(MPI.ERR_ARG, "The error handler is null");
        return handler;
    }

    /** Returns what to throw. */
    RuntimeException raise(Team team, MPIException error) {
        return equals(MPI.ERRORS_RETURN) || Session.hasEnded() ? error : Bridge.fail(team, error);
    }

    /** For an error that the program raises itself. */
    void call(Team team, int errorCode) {
        if (!equals(MPI.ERRORS_RETURN)) throw raise(team, new MPIException(errorCode, ErrorCodes.textOf(errorCode)));
    }

    @Override
    public String toString() {
        return name;
    }
}
