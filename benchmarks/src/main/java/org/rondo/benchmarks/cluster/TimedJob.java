package org.rondo.benchmarks.cluster;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.rondo.benchmarks.Commands;

/** A job of two ranks that sleep on a named pipe each, until they are ordered to time a batch. */
final class TimedJob implements AutoCloseable {
    private static final Map<String, String> ENVIRONMENT = Map.of(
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

    /** Returns once the job is ready, so that it starts and warms up with the machine to itself. */
    TimedJob(List<String> program) throws IOException {
        for (String rank : List.of("0", "1")) {
            run(List.of("mkfifo", folder.resolve(rank).toString()));
            // Opening it for reading too does not wait for a rank, which may never come.
            pipes.add(new RandomAccessFile(folder.resolve(rank).toFile(), "rw"));
        }
        command = new ArrayList<>(program);
        command.add("--orders=" + folder + "/");
        process = start(command);
        seconds("heap pingpong 8", 1);
    }

    /** The time of one round, for an order such as {@code heap pingpong 8}. */
    double seconds(String order, int rounds) throws IOException {
        byte[] line = (order + " " + rounds + "\n").getBytes(StandardCharsets.US_ASCII);
        for (RandomAccessFile pipe : pipes) pipe.write(line);
        String answer = process.inputReader().readLine();
        if (answer == null) throw new IllegalStateException(command + " failed");
        return Double.parseDouble(answer) / rounds;
    }

    @Override
    public void close() throws IOException {
        for (RandomAccessFile pipe : pipes) pipe.close();
        for (String name : List.of("0", "1", "")) Files.delete(folder.resolve(name));
        if (process.onExit().join().exitValue() != 0) throw new IllegalStateException(command + " failed");
    }

    static void run(List<String> command) {
        Commands.outputOf(command, ENVIRONMENT);
    }

    private static Process start(List<String> command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().putAll(ENVIRONMENT);
        Process process = builder.start();
        process.getOutputStream().close();
        return process;
    }
}
