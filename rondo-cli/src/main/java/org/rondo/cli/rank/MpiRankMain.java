package org.rondo.cli.rank;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.rondo.cli.console.FrameWriter;
import org.rondo.cli.posix.Descriptor;
import org.rondo.launch.ClusterListener;
import org.rondo.launch.RankProcess;
import org.rondo.launch.StopRequest;
import org.rondo.nativelib.Signals;

/** The main class of a rank that an MPI launcher starts. Its first argument names the user's main class. */
public final class MpiRankMain implements ClusterListener {
    /** The system property with the rank, as the shell round this JVM knows it. */
    public static final String SHELL_RANK = "rondo.cli.shellRank";

    /** The system property with the milliseconds that shutdown hooks have after the launcher's SIGTERM. */
    public static final String GRACE = "rondo.cli.grace";

    /** The same for a program that saves its state on that signal. */
    public static final String SAVING_GRACE = "rondo.cli.savingGrace";

    /** Both streams go this way, since Open MPI makes standard output a terminal, which cuts writes anywhere. */
    private final FrameWriter frames = new FrameWriter(FileDescriptor.err, Long.getLong(RankMain.MARKER, 0));

    private final Witness witness = new Witness(frames, Integer.getInteger(SHELL_RANK, -1));

    private MpiRankMain() {}

    /** Hides a program's argument from MPI launchers, which act on such words as {@code :} and drop empty ones. */
    public static String encode(String argument) {
        return "_" + URLEncoder.encode(argument, UTF_8);
    }

    public static void main(String[] args) {
        new MpiRankMain().run(args);
    }

    private void run(String[] args) {
        // An MPI launcher then gets whole frames with each read, so that no other rank's can come into the middle of
        // one.
        Descriptor.ERRORS.limitPipe(FrameWriter.MAX_WRITE_BYTES);
        witness.started();
        PrintStream ownErrors = System.err;
        try {
            int rank = RankProcess.attachToCluster(Integer.getInteger(RankMain.RANKS), this);
            System.setOut(framed(System.out, FrameWriter.output(rank)));
            System.setErr(framed(System.err, FrameWriter.errors(rank)));
            OrderReader.connectInput(rank, witness);
            if (rank == 0) witness.send(Note.Kind.JOINED, "");
            SpentInput.installIfDue();
            MainMethod.call(args[0], ClassLoader.getSystemClassLoader(), programArguments(args, rank));
            RankProcess.mainReturned();
            witness.mainReturned();
        } catch (Throwable thrown) {
            System.setErr(ownErrors);
            int status = 1;
            try {
                status = witness.mainFailed(thrown);
            } finally {
                System.exit(status);
            }
        }
    }

    private static String[] programArguments(String[] args, int rank) {
        List<String> arguments = new ArrayList<>();
        if (Boolean.getBoolean("rondo.mpjArgs")) {
            arguments.addAll(List.of("" + rank, System.getProperty(RankMain.RANKS), "rondo"));
        }
        Arrays.stream(args, 1, args.length).forEach(word -> arguments.add(URLDecoder.decode(word.substring(1), UTF_8)));
        return arguments.toArray(new String[0]);
    }

    private PrintStream framed(PrintStream plain, int channel) {
        OutputStream stream = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int count) throws IOException {
                frames.write(channel, bytes, offset, count);
            }
        };
        return new PrintStream(new BufferedOutputStream(stream), true, plain.charset());
    }

    @Override
    public void onSignal(int number) {
        ProcessHandle self = ProcessHandle.current();
        if (number == Signals.number("TERM")) {
            // That has the shell outlast this JVM, or the MPI launcher would kill the ranks whose hooks take longer.
            self.parent().ifPresent(ProcessHandle::destroy);
            CompletableFuture.delayedExecutor(
                            Long.getLong(StopRequest.isListening() ? SAVING_GRACE : GRACE, 0),
                            TimeUnit.MILLISECONDS,
                            Runnable::run)
                    .execute(() -> Runtime.getRuntime().halt(1));
        }
        Signals.send(self, number);
    }

    @Override
    public void onAbort(int status) {
        witness.send(Note.Kind.ABORTING, Integer.toString(status));
    }
}
