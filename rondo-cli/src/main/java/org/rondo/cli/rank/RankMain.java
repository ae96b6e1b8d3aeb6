package org.rondo.cli.rank;

import java.io.FileDescriptor;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rondo.cli.console.FrameWriter;
import org.rondo.launch.RankProcess;
import org.rondo.launch.Settings;

/** The main class of every JVM that the launcher starts. Its first argument names the user's main class. */
public final class RankMain {
    /** The system property with the marker of the console's frames. */
    public static final String MARKER = "rondo.cli.marker";

    /** The system property with this JVM's rank, on processes. */
    public static final String RANK = "rondo.cli.rank";

    /** The system property with the number of ranks. */
    public static final String RANKS = "rondo.cli.ranks";

    /** The system property that is true if ranks are to be pinned to cores. */
    public static final String BIND = "rondo.cli.bind";

    /** The system property with the launcher's process id, on threads. */
    public static final String LAUNCHER = "rondo.cli.launcher";

    /** Given up when main throws, so that a full heap has room for the report. */
    @SuppressWarnings("UnusedVariable")
    private static byte @Nullable [] reserve = new byte[1 << 19];

    private RankMain() {}

    public static void main(String[] args) {
        long marker = Long.getLong(MARKER, 0);
        FrameWriter errors = new FrameWriter(FileDescriptor.err, marker);
        PrintStream plainErrors = System.err;
        Witness witness = new Witness(errors, -1);
        witness.started();
        try {
            RankProcess.attach();
            Long launcher = Long.getLong(LAUNCHER);
            if (launcher != null) {
                RankStreams.install(new FrameWriter(FileDescriptor.out, marker), errors);
                new Watchdog(witness, launcher).start();
                witness.watchRankThreads(Integer.getInteger(RANKS, 1));
            }
            if (Boolean.getBoolean(BIND)) Affinity.bind(Integer.getInteger(RANK, 0), Integer.getInteger(RANKS, 1));
            SpentInput.installIfDue();
            if (System.getProperty(Settings.REPLAY) != null)
                SimulatedMain.call(args[0], rank -> programArguments(args, rank));
            else
                MainMethod.call(
                        args[0],
                        ClassLoader.getSystemClassLoader(),
                        programArguments(args, Integer.getInteger(RANK, 0)));
            RankProcess.mainReturned();
            witness.mainReturned();
        } catch (Throwable thrown) {
            reserve = null;
            // The program may have sent its own errors elsewhere.
            System.setErr(plainErrors);
            int status = 1;
            try {
                status = witness.mainFailed(thrown);
            } finally {
                System.exit(status);
            }
        }
    }

    private static String[] programArguments(String[] args, int rank) {
        List<String> arguments = new ArrayList<>(Arrays.asList(args).subList(1, args.length));
        if (Boolean.getBoolean("rondo.mpjArgs")) {
            arguments.addAll(0, List.of(Integer.toString(rank), System.getProperty(RANKS, "1"), "rondo"));
        }
        return arguments.toArray(new String[0]);
    }
}
