package org.rondo.tests.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rondo.tests.command.ConsoleScenes.LINES;
import static org.rondo.tests.command.ConsoleScenes.filler;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;

/** The console and the signals of a job, which are the same on every back end. */
abstract class ConsoleContract {
    /** A job of one of the {@link ConsoleScenes}. */
    abstract Command job(int ranks, String scene, Object... options);

    abstract int jvms(int ranks);

    @Test
    void longLinesPrintedInPiecesStayWholeAndInOrder() {
        List<String> lines = job(4, "flood")
                .inShell("set -o pipefail; \"$@\" | cat")
                .run()
                .succeeded()
                .lines();
        assertThat(lines.size()).isEqualTo(4 * LINES);
        for (int rank = 0; rank < 4; rank++) {
            String prefix = rank + " ";
            List<String> own =
                    lines.stream().filter(line -> line.startsWith(prefix)).toList();
            int writer = rank;
            assertThat(IntStream.range(0, LINES).filter(i -> !own.get(i).equals(prefix + i + " " + filler(writer, i))))
                    .as("torn or misplaced lines of rank %d", rank)
                    .isEmpty();
        }
    }

    @Test
    void tagsNameTheRankOnBothStreamsAndInItsThreads() {
        Command.Result result = job(2, "both", "--tag-output").run().exited(0);
        assertThat(result.lines()).containsExactlyInAnyOrder("[0] out 0", "[1] out 1", "[0] last 0", "[1] last 1");
        assertThat(result.err().lines()).containsExactlyInAnyOrder("[0] err 0", "[1] err 1");
    }

    @Test
    void eachRankGetsAFile(@TempDir Path folder) {
        Path logs = folder.resolve("new/logs");
        assertThat(job(2, "both", "--output-dir", logs)
                        .inShell("\"$@\" 2>&1")
                        .run()
                        .succeeded()
                        .out())
                .isEmpty();
        assertThat(logs.resolve("rank-0.log")).hasContent("out 0\nerr 0\nlast 0");
        assertThat(logs.resolve("rank-1.log")).hasContent("out 1\nerr 1\nlast 1");
    }

    @Test
    void aPromptAppearsWithoutANewline() {
        try (Command.Running job = job(2, "prompt").start()) {
            assertThat(job.awaitOutput("Name? ").out()).isEqualTo("Name? ");
        }
    }

    @Test
    void inputReachesRankZeroAloneByteForByte() {
        byte[] input = new byte[5_000_000];
        new Random(3).nextBytes(input);
        assertThat(job(3, "bytes")
                        .input(input)
                        .inShell("cat | \"$@\"")
                        .run()
                        .succeeded()
                        .lines())
                .containsExactlyInAnyOrder("0 5000000 " + Arrays.hashCode(input), "1 0 1", "2 0 1");
    }

    @Test
    void readlnGivesOtherRanksNoneOfRankZerosLines() {
        assertThat(job(2, "readln").input("one\ntwo\n").run().succeeded().lines())
                .containsExactlyInAnyOrder("0 one two", "1 null null");
    }

    @Test
    void closingThePipeEndsTheJobQuietly() {
        assertThat(job(2, "endless")
                        .inShell("\"$@\" | head -1; echo ${PIPESTATUS[0]}")
                        .run()
                        .succeeded()
                        .lines())
                .containsExactly("y", "141");
    }

    @Test
    void aFullDiskIsAFailure() {
        assertThat(job(2, "both").inShell("\"$@\" >/dev/full").run().exited(1).err())
                .contains("Cannot write to standard output");
    }

    @Test
    @Extended
    void inputReachesTheDescriptorToo() {
        String text = "line\n".repeat(20_000);
        assertThat(job(2, "descriptor").input(text).run().succeeded().out()).isEqualTo(text);
    }

    @Test
    @Extended
    void soDoesThatOfASocket() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"));
                Command.Running job = job(2, "descriptor")
                        .inShell("exec \"$@\" </dev/tcp/127.0.0.1/" + server.getLocalPort())
                        .start()) {
            try (Socket socket = server.accept()) {
                socket.getOutputStream().write('x');
            }
            assertThat(job.await().succeeded().out()).isEqualTo("x");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "cat |"})
    @Extended
    void inputIsLeftAloneIfTheProgramDoesNotReadIt(String source) {
        assertThat(job(2, "size")
                        .input("kept\n")
                        .inShell(source + " { \"$@\"; cat; }")
                        .run()
                        .succeeded()
                        .lines())
                .containsExactly("a job of 2", "kept");
    }

    @Test
    @Extended
    void aTerminalIsReadOnlyByAProgramThatAsks() {
        // The pipe stays open, since script takes its end for a hang-up.
        String terminal =
                "export SHELL=/bin/bash; job=$(printf '%%q ' \"$@\"); exec 3< <(printf 'one\\ntwo\\n'; exec sleep 60);"
                        + " script -qec \"set -m; %s\" /dev/null <&3; status=$?; kill $!; exit $status";
        Command background = job(2, "size")
                .inShell(terminal.formatted("$job & wait \\$! && read one && read two && echo left \\$one \\$two"));
        assertThat(background.run().exited(0).out()).contains("a job of 2", "left one two");
        assertThat(job(2, "readln")
                        .inShell(terminal.formatted("$job"))
                        .run()
                        .exited(0)
                        .out())
                .contains("0 one two", "1 null null");
    }

    @Test
    @Extended
    void theUsersStreamsKeepTheirFlags() {
        String flags = "grep -h flags /proc/$$/fdinfo/[012] >&3";
        List<String> lines = job(2, "size")
                .inShell("exec 3>&1 < <(cat) > >(cat >/dev/null) 2> >(cat >/dev/null); (" + flags + "); \"$@\" && ("
                        + flags + ")")
                .run()
                .exited(0)
                .lines();
        assertThat(lines).hasSize(6).endsWith(lines.subList(0, 3).toArray(String[]::new));
    }

    @Test
    @Extended
    void textKeepsItsCharactersInAnyLocale() {
        Command job = job(2, "size").inShell("LC_ALL=C exec \"$@\" $'\\xc3\\xa9\\xe2\\x82\\xac'");
        assertThat(job.run().succeeded().lines()).containsExactly("a job of 2 [é€]");
    }

    @Test
    @Extended
    void aStatusIsNotTakenForASignal() {
        assertThat(job(2, "exit").with(130).run().exited(130).err())
                .contains("Rank 1 called System.exit(130)")
                .doesNotContain("signal 2");
        assertThat(job(2, "usage").with(137).run().exited(137).err()).doesNotContain("was killed");
    }

    @Test
    @Extended
    void aJobUnderNohupOutlivesItsTerminal() {
        try (Command.Running job =
                job(2, "brief").inShell("exec setsid nohup \"$@\"").start().awaitOutput("ready")) {
            Command.signal("HUP", -job.handle().pid());
            assertThat(job.await().exited(0).err()).isEmpty();
        }
    }

    /** A terminal signals the whole group of processes, and a batch system at least the command. */
    @ParameterizedTest
    @CsvSource({"TERM, 1, 143", "INT, -1, 130"})
    @Extended
    void shutdownHooksGetTheirGrace(String name, int group, int status) {
        Command command =
                job(2, "save", "--grace", "40s").with(0, 2200).inShell("exec env --default-signal=INT setsid \"$@\"");
        try (Command.Running job = command.start().awaitOutput("ready")) {
            Command.signal(name, group * job.handle().pid());
            Command.Result result = job.await().exited(status);
            assertThat(result.lines()).containsExactly("ready", "saved 0", "saved 1");
            assertThat(result.err()).isEmpty();
        }
    }

    /** Rank 0 has closed its input, and the other has nothing left to do. */
    @Test
    @Extended
    void aSignalEndsAJobWhoseRunIsOver() {
        Command command = job(2, "afterRun", "--grace", "10m").input("line\n".repeat(100_000));
        try (Command.Running job = command.start().awaitOutput("ready")) {
            job.handle().destroy();
            assertThat(job.await().exited(143).err()).isEmpty();
        }
    }

    @Test
    @Extended
    void aStalledReaderKeepsNoSignalFromTheRanks(@TempDir Path folder) throws InterruptedException {
        Command command = job(2, "floodAndSave", "--grace", "10m")
                .with(folder)
                .inShell("mkfifo " + folder + "/pipe; exec \"$@\" 1<>" + folder + "/pipe");
        try (Command.Running job = command.start()) {
            job.awaitCondition("start", () -> Files.exists(folder.resolve("ready")));
            Thread.sleep(1000);
            job.handle().destroy();
            job.awaitCondition(
                    "save", () -> Files.exists(folder.resolve("saved0")) && Files.exists(folder.resolve("saved1")));
        }
    }

    @Test
    @Extended
    void aVirtualThreadMayExit() {
        assertThat(job(2, "virtualExit").run().exited(0).err()).isEmpty();
    }

    @Test
    void aForcedEndIsReported() {
        try (Command.Running job = job(2, "save", "--grace", "200ms")
                .with(600_000, 600_000)
                .start()
                .awaitOutput("ready")) {
            List<ProcessHandle> processes = job.handle().descendants().toList();
            job.handle().destroy();
            assertThat(job.await().exited(143).err())
                    .contains(
                            jvms(2) == 1 ? "The process of all ranks" : "Ranks 0, 1",
                            "within 0.2 s of SIGTERM",
                            "--grace")
                    .hasLineCount(1);
            job.awaitCondition(
                    "end its processes",
                    () -> processes.stream()
                            .allMatch(one -> one.info().command().isEmpty()));
        }
    }

    @Test
    @Extended
    void theUsersSignalsReachEveryRank() {
        try (Command.Running job =
                job(2, "signals").with("USR1", "USR2").start().awaitOutput("ready")) {
            for (String name : List.of("USR1", "USR2")) {
                Command.signal(name, job.handle().pid());
                job.awaitOutput(("got " + name + "\n").repeat(jvms(2)));
            }
            job.handle().destroy();
            assertThat(job.await().exited(143).lines()).hasSize(1 + 2 * jvms(2));
        }
    }

    @Test
    @Extended
    void aRankCanStartAJobOfItsOwn() {
        Object[] program = {"-cp", System.getProperty("java.class.path"), ConsoleScenes.class.getName(), "size"};
        assertThat(job(2, "child")
                        .with(Command.RONDO, "run", "-n", 3)
                        .with(program)
                        .run()
                        .succeeded()
                        .lines())
                .containsExactlyInAnyOrder("a job of 3", "status 0");
        Path java = Path.of(System.getProperty("java.home"), "bin/java");
        assertThat(job(2, "child").with(java).with(program).run().succeeded().lines())
                .containsExactlyInAnyOrder("a job of " + Runtime.getRuntime().availableProcessors(), "status 0");
    }
}
