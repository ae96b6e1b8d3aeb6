package org.rondo.launch;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rondo.codec.Copies;
import org.rondo.codec.Throwables;
import org.rondo.fault.Failure;

/**
 * The folder through which a {@link ChildJob} gets its work and gives its outcome. The parent writes the work. Each rank
 * writes its result, or what it threw. Whoever would print the job's failure writes that instead.
 */
public record Handover(Path folder) {
    /** The system property with the folder, in the launcher and the ranks of such a job. */
    public static final String PROPERTY = "rondo.cli.handover";

    private static final String WORK = "work";
    private static final String FAILURE = "failure";
    private static final String RESULT = "result-";
    private static final String THROWN = "thrown-";

    void leaveWork(Object work) throws IOException {
        try {
            write(WORK, work);
        } catch (NotSerializableException refused) {
            throw new IllegalArgumentException(
                    "The ranks are other JVMs, so they get a copy of their code and of all that it captures, but "
                            + refused.getMessage() + " is not Serializable. "
                            + (String.valueOf(refused.getMessage()).contains("$$Lambda")
                                    ? "Declare that lambda as a SerializableRankProgram, a SerializableRankFunction or another Serializable type."
                                    : "If the code uses a field or a method of it, copy the field to a local variable, or make the method static."),
                    refused);
        }
    }

    public Object takeWork() throws IOException, ClassNotFoundException {
        return requireNonNull(read(WORK, ClassLoader.getSystemClassLoader()));
    }

    public void leaveResult(int rank, @Nullable Object result) throws IOException {
        try {
            write(RESULT + rank, result);
        } catch (NotSerializableException refused) {
            throw new IllegalArgumentException(
                    "The result must be copied to the JVM that started the job, but " + refused.getMessage()
                            + " is not Serializable. Return numbers, arrays, collections or records.",
                    refused);
        }
    }

    boolean hasResult(int rank) {
        return Files.exists(folder.resolve(RESULT + rank));
    }

    @Nullable
    Object takeResult(int rank, @Nullable ClassLoader loader) throws IOException, ClassNotFoundException {
        return read(RESULT + rank, loader);
    }

    /** To be called before the failure is made known, since the job may be ended at once. */
    public void leaveThrown(int rank, Throwable thrown) {
        try {
            publish(THROWN + rank, Throwables.encode(thrown));
        } catch (IOException | OutOfMemoryError _) {
            // The failure's report has the text of it.
        }
    }

    /** Returns whether this JVM is part of such a job, so that the failure need not be printed. An earlier one stays. */
    static boolean tryLeave(Failure failure) {
        String folder = System.getProperty(PROPERTY);
        if (folder == null) return false;
        Handover handover = new Handover(Path.of(folder));
        try {
            if (!Files.exists(handover.folder.resolve(FAILURE))) handover.publish(FAILURE, failure.encode());
            return true;
        } catch (IOException unwritten) {
            return false;
        }
    }

    /** The same for what only the launcher has seen. The rank is negative if none is to blame. */
    public static boolean tryLeave(int rank, int status, String report) {
        return tryLeave(new Failure(
                rank < 0 ? Failure.Kind.OTHER : Failure.Kind.RANK, Math.max(0, rank), status, report, null));
    }

    /** With its cause, if the rank that failed has thrown one. */
    @Nullable
    Failure takeFailure(@Nullable ClassLoader loader) throws IOException {
        if (!Files.exists(folder.resolve(FAILURE))) return null;
        Failure reported = Failure.decode(ByteBuffer.wrap(Files.readAllBytes(folder.resolve(FAILURE))));
        Path thrown = folder.resolve(THROWN + reported.rank());
        if (reported.kind() != Failure.Kind.RANK || !Files.exists(thrown)) return reported;
        Failure caused = Failure.thrown(reported.rank(), Throwables.decode(Files.readAllBytes(thrown), loader));
        // What a rank throws after its own abort is no cause.
        return reported.message().startsWith(caused.message()) ? caused : reported;
    }

    /** The writer may be killed at any moment. */
    private void publish(String name, byte[] bytes) throws IOException {
        Path draft = Files.write(Files.createTempFile(folder, name, ".draft"), bytes);
        Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }

    private void write(String name, @Nullable Object value) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(folder.resolve(name)))) {
            Copies.write(value, out);
        }
    }

    private @Nullable Object read(String name, @Nullable ClassLoader loader)
            throws IOException, ClassNotFoundException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(folder.resolve(name)))) {
            return Copies.read(in, loader);
        }
    }

    /** Another thread may be doing the same, as the JVM exits. */
    public void delete() {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) Files.deleteIfExists(file);
            Files.deleteIfExists(folder);
        } catch (IOException _) {
            // The job's outcome matters more.
        }
    }
}
