package mpi;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rondo.RankFailedException;
import org.rondo.Rondo;
import org.rondo.RondoException;
import org.rondo.Team;
import org.rondo.bridge.Bridge;

/** This process's time as a rank, from {@code Init} to {@code Finalize}. With MPJ Express, another may follow. */
final class Session {
    /** The rank, the number of ranks and the device. */
    private static final int MPJ_ARGUMENTS = 3;

    private static final List<String> THREAD_LEVELS =
            List.of("MPI_THREAD_SINGLE", "MPI_THREAD_FUNNELED", "MPI_THREAD_SERIALIZED", "MPI_THREAD_MULTIPLE");

    private static final String EXIT_ADVICE = "Add MPI.Finalize() before System.exit, on every rank."
            + " To end the whole job from one rank, call MPI.COMM_WORLD.abort(status).";

    /** Written last, so that a thread which sees it sees the rest. */
    private static volatile @Nullable Team world;

    private static @Nullable Team job;
    private static @Nullable Thread mainThread;
    private static int threadLevel;
    private static volatile boolean finalized;

    private Session() {}

    static synchronized String[] begin(String @Nullable [] args, int requiredLevel, boolean mayRepeat) {
        if (world != null && !(finalized && mayRepeat)) throw new MPIException("MPI.Init has been called already");
        if (world != null && Bridge.isOffered()) {
            throw new MPIException("MPI.Init cannot follow MPI.Finalize in a simulation. Run with --on processes.");
        }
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
        job = joined;
        MPI.COMM_WORLD.bind(Peers.within(all), "MPI_COMM_WORLD");
        MPI.COMM_SELF.bind(Peers.within(joined.split(joined.rank(), 0)), "MPI_COMM_SELF");
        Bridge.adviseOnExit(EXIT_ADVICE);
        DirectBuffers.drawOn(Bridge.collectedMemory(all));
        String[] own = ownArguments(args);
        describeJob(all, own);
        world = all;
        finalized = false;
        return own;
    }

    private static void describeJob(Team all, String[] args) {
        Info info = MPI.INFO_ENV;
        if (info.isNull()) return;
        info.set("command", "java");
        if (args.length > 0) info.set("argv", String.join(" ", args));
        info.set("maxprocs", Integer.toString(all.size()));
        info.set("soft", Integer.toString(all.size()));
        info.set("host", hostName());
        info.set("arch", System.getProperty("os.arch"));
        info.set("wdir", System.getProperty("user.dir"));
        info.set("thread_level", THREAD_LEVELS.get(threadLevel - MPI.THREAD_SINGLE));
    }

    private static String[] ownArguments(String @Nullable [] args) {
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
            SendBuffer.forget();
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

    /** The same ranks, for messages and teams that are none of the program's. */
    static Team job() {
        check();
        return requireNonNull(job);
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
