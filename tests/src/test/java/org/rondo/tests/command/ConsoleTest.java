package org.rondo.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.Rondo;
import org.rondo.Team;
import org.rondo.tests.Command;

@ParameterizedClass
@ValueSource(strings = {"processes", "threads"})
class ConsoleTest {
    private static final int LINES = 2000;

    @Parameter
    String backEnd;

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
            assertThat(IntStream.range(0, LINES).filter(i -> !own.get(i).equals(prefix + i + " " + filler(writer))))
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

    private Command job(int ranks, String scene, Object... options) {
        return Command.job(backEnd, ranks, Program.class, options).with(scene);
    }

    private static String filler(int rank) {
        return Character.toString('a' + rank).repeat(5000);
    }

    static final class Program {
        public static void main(String[] args) {
            Rondo.run(team -> play(args[0], team));
        }

        private static void play(String scene, Team team) throws IOException, InterruptedException {
            int rank = team.rank();
            switch (scene) {
                case "flood" -> {
                    for (int i = 0; i < LINES; i++) {
                        System.out.print(rank + " " + i + " ");
                        System.out.println(filler(rank));
                    }
                }
                case "both" -> {
                    Thread.ofPlatform().start(() -> IO.println("out " + rank)).join();
                    System.err.println("err " + rank);
                    IO.print("last " + rank);
                }
                case "prompt" -> {
                    if (rank == 0) IO.print("Name? ");
                    Thread.sleep(Long.MAX_VALUE);
                }
                case "bytes" -> {
                    byte[] input = System.in.readAllBytes();
                    IO.println(rank + " " + input.length + " " + Arrays.hashCode(input));
                }
                case "readln" -> {
                    String first = IO.readln();
                    team.barrier();
                    String second = rank == 1 ? IO.readln() : null;
                    team.barrier();
                    IO.println(rank + " " + first + " " + (rank == 0 ? IO.readln() : second));
                }
                case "endless" -> {
                    while (true) IO.println("y");
                }
                default -> throw new IllegalArgumentException(scene);
            }
        }
    }
}
