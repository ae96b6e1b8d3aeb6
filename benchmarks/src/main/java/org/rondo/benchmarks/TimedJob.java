package org.rondo.benchmarks;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A job of two ranks that sleep on a named pipe each, until they are ordered to time a batch. */
public final class TimedJob implements AutoCloseable {
    /** What MPI's compilers and launchers need here. */
    public static final Map<String, String> ENVIRONMENT = Map.of(
            "OMPI_ALLOW_RUN_AS_ROOT", "1",
            "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1",
            // Both ranks are on this machine, so no library needs the network.
            "OMPI_MCA_btl", "^tcp,openib,ofi,uct",
            "UCX_NET_DEVICES", "lo",
            // conda-forge's wrappers would call conda-forge's compiler.
            "OMPI_CC", "gcc",
            "MPICH_CC", "gcc");

    private final Path folder = Files.createTempDirectory("orders");
    private final List<RandomAccessFile> pipes = new ArrayList<>();
    private final List<String> command;
    private final Process process;

    /** The program gets {@code --orders=PREFIX}, and a rank's pipe is that and its number. */
    public TimedJob(List<String> program, Map<String, String> environment) throws IOException {
        for (String rank : List.of("0", "1")) {
            Commands.outputOf(List.of("mkfifo", folder.resolve(rank).toString()));
            // Opening it for reading too does not wait for a rank, which may never come.
            pipes.add(new RandomAccessFile(folder.resolve(rank).toFile(), "rw"));
        }
        command = new ArrayList<>(program);
        command.add("--orders=" + folder + "/");
        process = start(command, environment);
    }

    public void order(String order) throws IOException {
        byte[] line = (order + "\n").getBytes(StandardCharsets.US_ASCII);
        for (RandomAccessFile pipe : pipes) pipe.write(line);
    }

    /** Null once the job has ended. */
    public @Nullable String nextLine() throws IOException {
        return process.inputReader().readLine();
    }

    /** The time of one round, for an order such as {@code heap pingpong 8}. */
    public double seconds(String order, int rounds) throws IOException {
        order(order + " " + rounds);
        String answer = nextLine();
        if (answer == null) throw new IllegalStateException(command + " failed");
        return Double.parseDouble(answer) / rounds;
    }

    @Override
    public void close() throws IOException {
        for (RandomAccessFile pipe : pipes) pipe.close();
        for (String name : List.of("0", "1", "")) Files.delete(folder.resolve(name));
        if (process.onExit().join().exitValue() != 0) throw new IllegalStateException(command + " failed");
    }

    private static Process start(List<String> command, Map<String, String> environment) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().putAll(environment);
        Process process = builder.start();
        process.getOutputStream().close();
        return process;
    }
}
