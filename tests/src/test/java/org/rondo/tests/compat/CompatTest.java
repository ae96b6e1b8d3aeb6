package org.rondo.tests.compat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;

/** Whole programs, through the launcher and without it. */
class CompatTest {
    private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
    private static final Path LIB = Command.RONDO.resolveSibling("../lib").normalize();
    private static final String JARS =
            LIB.resolve("rondo-core.jar") + File.pathSeparator + LIB.resolve("rondo-compat.jar");
    private static final Path CLASSES = Command.ROOT.resolve("tests/target/test-classes");

    /** The checks are too many, and each too short, for the optimising compiler to pay off. */
    private static final String QUICK = "-XX:TieredStopAtLevel=1";

    private static void passesEveryCheck(Command command, String... leftOut) {
        assertThat(command.with((Object[]) leftOut).run().succeeded().lines())
                .isEqualTo(
                        AllChecks.checks(leftOut).stream().map(Method::getName).toList());
    }

    private static Command job(String backEnd, int ranks, Class<?> program, Object... options) {
        if (backEnd.equals("mpi")) Command.requireMpi();
        return Command.job(backEnd, ranks, program, options);
    }

    @ParameterizedTest(name = "{0}, {1} ranks")
    @CsvSource({"processes, 4", "mpi, 3"})
    void everyCallWorks(String backEnd, int ranks) {
        passesEveryCheck(job(backEnd, ranks, AllChecks.class, QUICK));
    }

    @Test
    void everyCallWorksWhenNoSendIsBuffered() {
        passesEveryCheck(job("processes", 2, AllChecks.class, QUICK, "--strict"));
    }

    @Test
    @Extended
    void everyCallWorksOnSimulatedHosts() {
        passesEveryCheck(job("threads", 5, AllChecks.class, QUICK, "--simulate-hosts=3,2", "-DranksOfFirstHost=3"));
    }

    /** The checks of threads keep a timer running, for which a seed would wait. */
    @Test
    @Extended
    void everyCallWorksUnderASeed() {
        passesEveryCheck(job("threads", 3, AllChecks.class, QUICK, "--seed=1"), "ThreadChecks");
    }

    @ParameterizedTest
    @ValueSource(strings = {"processes", "mpi"})
    @Extended
    void initMayFollowFinalize(String backEnd) {
        assertThat(job(backEnd, 2, Phases.class).run().succeeded().lines()).containsExactly("1 1", "2 3", "3 5");
    }

    @EnabledIfSystemProperty(named = "rondo.long", matches = "true")
    @ParameterizedTest(name = "{0}, {1} ranks")
    @CsvSource({"processes, 1", "processes, 3", "processes, 7", "mpi, 2", "mpi, 4"})
    void everyCallWorksAtOtherSizes(String backEnd, int ranks) {
        passesEveryCheck(job(backEnd, ranks, AllChecks.class));
    }

    @Test
    void plainJavaIsAJobOfOneRankOnTheModulePath() {
        passesEveryCheck(Command.of(
                JAVA, QUICK, "-p", JARS, "--add-modules=org.rondo.compat", "-cp", CLASSES, AllChecks.class.getName()));
    }

    @Test
    void plainJavaAbortsWithItsStatus() {
        Command.Result result = Command.of(
                        JAVA, "-cp", JARS + File.pathSeparator + CLASSES, Blunders.class.getName(), "any")
                .run();
        assertThat(result.exited(9).err()).contains("abort(9) at Blunders.java:");
    }

    @Test
    void threadsAreRefusedWithTheReason() {
        assertThat(job("threads", 2, Habits.class).run().exited(1).err())
                .containsOnlyOnce("cannot run on threads")
                .contains("static fields", "--on processes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"processes", "mpi"})
    @Extended
    void habitsOfRealProgramsWork(String backEnd) {
        assertThat(job(backEnd, 2, Habits.class, "--mpj-args")
                        .with("x")
                        .run()
                        .succeeded()
                        .lines())
                .containsExactlyInAnyOrder("0 [0, 2, rondo, x][x] false true", "1 [1, 2, rondo, x][x] false true");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            deadlock | 1 | Deadlock: no rank can go on
            type     | 1 | a message has another type than its receive
            count    | 1 | the count of collective call 1
            fatal    | 1 | The destination cannot be rank 2
            handler  | 1 | 9 items of MPI_INT at offset 0 do not fit
            abort    | 7 | rank 1 called abort(7)
            """)
    void aMistakeIsReportedWithTheProgramsLine(String blunder, int status, String words) throws IOException {
        reports(job("processes", 2, Blunders.class, "--strict"), blunder, status, words);
    }

    @ParameterizedTest(name = "{0} on {1}")
    @CsvSource(delimiter = '|', textBlock = """
            epoch | processes | put is outside an epoch on rank 0
            epoch | mpi       | put is outside an epoch on rank 0
            post  | processes | the post() of rank 1
            roots | processes | disagree about the root of bcast
            short | processes | disagree about the count of a collective
            scan  | processes | disagree about the count of a collective
            raw   | processes | a message has another type than its receive
            """)
    @Extended
    void soIsOneWithWindowsGroupsOrRawMemory(String blunder, String backEnd, String words) throws IOException {
        reports(job(backEnd, 2, Blunders.class), blunder, 1, words);
    }

    @ParameterizedTest
    @ValueSource(strings = {"processes", "mpi", "simulated"})
    @Extended
    void anExitWithoutFinalizeSaysWhatToAdd(String backEnd) throws IOException {
        Command command = backEnd.equals("simulated")
                ? job("threads", 2, Blunders.class, "--seed=1")
                : job(backEnd, 2, Blunders.class);
        reports(command, "exit", 1, "ank 1 ", "System.exit", "Add MPI.Finalize() before System.exit");
    }

    private static void reports(Command command, String blunder, int status, String... words) throws IOException {
        Command.Result result = command.with(blunder).run().exited(status);
        List<String> source =
                Files.readAllLines(Command.ROOT.resolve("tests/src/test/java/org/rondo/tests/compat/Blunders.java"));
        List<String> places = IntStream.range(0, source.size())
                .filter(i -> source.get(i).endsWith("// " + blunder))
                .mapToObj(i -> "Blunders.java:" + (i + 1))
                .toList();
        assertThat(result.err()).contains(words).contains(places);
        assertThat(result.out()).isEmpty();
    }

    /** Its package is the layer's own, it imports by wildcard, it needs both twins, and it sends a class of its own. */
    @Test
    void anOldSourceFileRunsUnchanged(@TempDir Path folder) throws IOException {
        Path source =
                Files.writeString(Files.createDirectory(folder.resolve("mpi")).resolve("Old.java"), """
                package mpi;
                import java.io.*;
                import java.util.*;
                import mpi.*;
                public class Old implements Serializable {
                    Vector<File> files = new Vector<>(List.of(new File("f")));
                    public static void main(String[] args) throws MPIException {
                        System.out.println(List.of(args).equals(List.of(MPI.Init(args))) + " " + args[0]);
                        Cartcomm a = MPI.COMM_WORLD.Create_cart(new int[] {2}, new boolean[1], false);
                        CartComm b = MPI.COMM_WORLD.createCart(new int[] {2}, new boolean[1], false);
                        Old[] olds = {a.Rank() == 0 ? new Old() : null};
                        a.Bcast(olds, 0, 1, MPI.OBJECT, 0);
                        try {
                            a.Send(olds, 0, 1, MPI.OBJECT, 5, 0);
                        } catch (MPIException e) {
                            System.out.println(olds[0].files);
                        }
                        b.recv(new int[1], 1, MPI.INT, 1 - b.getRank(), 0);
                    }
                }
                """);
        Command.Result result =
                Command.rondo("run", "-n", 2, source, "a b").run().exited(1);
        assertThat(result.lines()).containsExactlyInAnyOrder("true a b", "true a b", "[f]", "[f]");
        assertThat(result.err()).contains("Deadlock", "Old.java:18");
    }
}
