package org.rondo.cli.rank;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.rondo.launch.RankProcess;

/** The main class of a rank that an MPI launcher starts. Its first argument names the user's main class. */
public final class MpiRankMain {
    /** The system property that is true if each line of output is to start with its rank. */
    public static final String TAG_OUTPUT = "rondo.cli.tagOutput";

    /** The system property with the folder for each rank's output. */
    public static final String OUTPUT_FOLDER = "rondo.cli.outputFolder";

    private MpiRankMain() {}

    /** Hides a program's argument from MPI launchers, which act on such words as {@code :} and drop empty ones. */
    public static String encode(String argument) {
        return "_" + URLEncoder.encode(argument, UTF_8);
    }

    public static void main(String[] args) {
        PrintStream plainErrors = System.err;
        try {
            int rank = RankProcess.attachToCluster(Integer.getInteger(RankMain.RANKS));
            redirectOutput(rank);
            List<String> arguments = new ArrayList<>();
            if (Boolean.getBoolean("rondo.mpjArgs")) {
                arguments.addAll(List.of("" + rank, System.getProperty(RankMain.RANKS), "rondo"));
            }
            Arrays.stream(args, 1, args.length)
                    .forEach(word -> arguments.add(URLDecoder.decode(word.substring(1), UTF_8)));
            MainMethod.call(args[0], arguments.toArray(new String[0]));
            RankProcess.mainReturned();
        } catch (Throwable thrown) {
            System.setErr(plainErrors);
            int status = 1;
            try {
                status = MainFailure.report(thrown);
            } finally {
                System.exit(status);
            }
        }
    }

    private static void redirectOutput(int rank) throws IOException {
        String folder = System.getProperty(OUTPUT_FOLDER);
        if (folder != null) {
            Path file = Files.createDirectories(Path.of(folder)).resolve("rank-" + rank + ".log");
            PrintStream log = new PrintStream(file.toFile(), System.out.charset());
            System.setOut(log);
            System.setErr(log);
        }
        if (Boolean.getBoolean(TAG_OUTPUT)) {
            System.setOut(new PrintStream(new Tagged(System.out, rank), true, System.out.charset()));
            System.setErr(new PrintStream(new Tagged(System.err, rank), true, System.err.charset()));
        }
    }

    /** Keeps each write in one piece, so that no other rank's output comes between a tag and its line. */
    private static final class Tagged extends FilterOutputStream {
        private final byte[] tag;
        private boolean atLineStart = true;

        Tagged(OutputStream target, int rank) {
            super(target);
            tag = ("[" + rank + "] ").getBytes(US_ASCII);
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int count) throws IOException {
            ByteArrayOutputStream tagged = new ByteArrayOutputStream(count + tag.length);
            for (int i = offset; i < offset + count; i++) {
                if (atLineStart) tagged.write(tag);
                tagged.write(bytes[i]);
                atLineStart = bytes[i] == '\n';
            }
            tagged.writeTo(out);
        }
    }
}
