package mpi;

import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rondo.RankFailedException;
import org.rondo.Rondo;
import org.rondo.RondoException;
import org.rondo.Team;
import org.rondo.bridge.Bridge;

/** This process's time as a rank, from {@code Init} to {@code Finalize}. */
final class Session {
    /** The rank, the number of ranks and the device. */
    private static final int MPJ_ARGUMENTS = 3;

    /** Written last, so that a thread which sees it sees the rest. */
    private static volatile @Nullable Team world;

    private static @Nullable Thread mainThread;
    private static int threadLevel;
    private static volatile boolean finalized;

    private Session() {}

    static synchronized String[] begin(String @Nullable [] args, int requiredLevel) {
        if (world != null) throw new MPIException("MPI.Init has been called already");
        if (Bridge.isOnThreads()) {
            throw new MPIException("A program that uses package mpi cannot run on threads: its ranks would share one"
                    + " MPI.COMM_WORLD and all static fields. Run it with --on processes or --on mpi,"
                    + " or simulate it with --seed, --explore or --simulate-hosts.");
        }
        Team joined = Rondo.join();
        // A duplicate, so that reports number the program's collectives from its own first one.
        Team all = joined.duplicate();
        mainThread = Thread.currentThread();
        threadLevel = Math.clamp(requiredLevel, MPI.THREAD_SINGLE, MPI.THREAD_MULTIPLE);
        MPI.COMM_WORLD.bind(all, "MPI_COMM_WORLD");
        MPI.COMM_SELF.bind(joined.split(joined.rank(), 0), "MPI_COMM_SELF");
        world = all;
        if (args == null) return new String[0];
        boolean prefixed = Boolean.getBoolean("rondo.mpjArgs") && args.length >= MPJ_ARGUMENTS;
        return prefixed ? Arrays.copyOfRange(args, MPJ_ARGUMENTS, args.length) : args;
    }

    /** The run ends here and not with the process, so that nothing is left to do if the program then exits. */
    static void end() {
        Turn.run(() -> {
            check();
            try {
                Bridge.finish(world());
            } catch (RondoException failed) {
                finalized = true;
                throw failed;
            }
            finalized = true;
        });
    }

    static void check() {
        world();
        if (finalized) throw new MPIException("MPI.Finalize has been called");
    }

    /** It still knows its rank and size after {@link #end}. */
    static Team world() {
        Team all = world;
        if (all == null) throw new MPIException("MPI.Init has not been called");
        return all;
    }

    static boolean hasBegun() {
        return world != null;
    }

    static boolean hasEnded() {
        return finalized;
    }

    static int threadLevel() {
        check();
        return threadLevel;
    }

    static boolean isMainThread() {
        check();
        return Thread.currentThread().equals(mainThread);
    }

    static void abort(int status) {
        try {
            world().abort(status);
        } catch (RankFailedException aborted) {
            if (Bridge.isLaunched()) throw aborted;
            System.err.println(aborted.getMessage());
            System.exit(aborted.status());
        }
    }

    static String hostName() {
        try {
            // Unlike InetAddress, this asks no name server.
            return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
        } catch (IOException _) {
            try {
                return InetAddress.getLocalHost().getHostName();
            } catch (UnknownHostException _) {
                return "localhost";
            }
        }
    }
}
