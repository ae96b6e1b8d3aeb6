package mpi;

import org.jspecify.annotations.Nullable;

/** The calls that would add processes to a job. They let programs compile, and throw whatever the error handler. */
@SuppressWarnings("DoNotCallSuggester") // Programs that mention them must compile.
abstract sealed class SpawnCalls extends Comm permits Intracomm {
    private static MPIException unsupported(String call) {
        return new MPIException(
                MPI.ERR_UNSUPPORTED_OPERATION,
                call + " is not supported: a job's processes all start together. Start enough ranks, split them into"
                        + " groups, and join those with createIntercomm.");
    }

    /** Not supported: it throws {@link MPIException}. */
    public Intercomm spawn(
            String command, String @Nullable [] argv, int maxProcs, Info info, int root, int @Nullable [] errorCodes)
            throws MPIException {
        throw unsupported("spawn");
    }

    /** Not supported: it throws {@link MPIException}. */
    public Intercomm spawnMultiple(
            String[] commands,
            String @Nullable [][] argv,
            int[] maxProcs,
            Info[] info,
            int root,
            int @Nullable [] errorCodes)
            throws MPIException {
        throw unsupported("spawnMultiple");
    }

    /** Not supported: it throws {@link MPIException}. */
    public static String openPort() throws MPIException {
        throw unsupported("openPort");
    }

    /** Not supported: it throws {@link MPIException}. */
    public static String openPort(Info info) throws MPIException {
        throw unsupported("openPort");
    }

    /** Not supported: it throws {@link MPIException}. */
    public static void closePort(String port) throws MPIException {
        throw unsupported("closePort");
    }

    /** Not supported: it throws {@link MPIException}. */
    public Intercomm accept(String port, int root) throws MPIException {
        throw unsupported("accept");
    }

    /** Not supported: it throws {@link MPIException}. */
    public Intercomm accept(String port, Info info, int root) throws MPIException {
        throw unsupported("accept");
    }

    /** Not supported: it throws {@link MPIException}. */
    public Intercomm connect(String port, int root) throws MPIException {
        throw unsupported("connect");
    }

    /** Not supported: it throws {@link MPIException}. */
    public Intercomm connect(String port, Info info, int root) throws MPIException {
        throw unsupported("connect");
    }

    /** Not supported: it throws {@link MPIException}. */
    public static void publishName(String service, String port) throws MPIException {
        throw unsupported("publishName");
    }

    /** Not supported: it throws {@link MPIException}. */
    public static void publishName(String service, Info info, String port) throws MPIException {
        throw unsupported("publishName");
    }

    /** Not supported: it throws {@link MPIException}. */
    public static void unpublishName(String service, String port) throws MPIException {
        throw unsupported("unpublishName");
    }

    /** Not supported: it throws {@link MPIException}. */
    public static void unpublishName(String service, Info info, String port) throws MPIException {
        throw unsupported("unpublishName");
    }

    /** Not supported: it throws {@link MPIException}. */
    public static String lookupName(String service) throws MPIException {
        throw unsupported("lookupName");
    }

    /** Not supported: it throws {@link MPIException}. */
    public static String lookupName(String service, Info info) throws MPIException {
        throw unsupported("lookupName");
    }
}
