package mpi;

/** What a communicator does about an error: {@link MPI#ERRORS_ARE_FATAL} or {@link MPI#ERRORS_RETURN}. Immutable. */
public final class Errhandler {
    private final String name;

    Errhandler(String name) {
        this.name = name;
    }

    @Override
    public String toString() {
        return name;
    }
}
