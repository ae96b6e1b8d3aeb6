package org.rondo.tests.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;

@Extended
class SimulationCommandTest {
    private static final Path CLASSES = Command.ROOT.resolve("tests/target/test-classes");

    private static Command run(Class<?> program, Object... options) {
        return Command.rondo("run", "-cp", CLASSES).with(options).with(program.getName());
    }

    @Test
    void eachScheduleRunsMainAfreshWithTheSameInput() {
        assertThat(run(Scenes.Native.class, "--simulate-hosts", "2,1", "--explore", 20)
                        .input("hi\n")
                        .run()
                        .succeeded()
                        .lines())
                .isEqualTo(Collections.nCopies(20, "1 2 hi"));
    }

    @Test
    void theReplayLineIsACommandThatFailsAlike() {
        String report = run(Scenes.Native.class, "-n", 3, "--explore=50")
                .with("it's $HOME")
                .run()
                .exited(1)
                .err();
        assertThat(report).contains("IllegalStateException: it's $HOME", "met rank 2, and not rank 1  Scenes.java:");
        String line = report.lines().toList().getLast().replace("To replay it: rondo", "\"$1\"");
        assertThat(line).startsWith("\"$1\" run --seed ").doesNotContain("explore");
        assertThat(Command.of(Command.RONDO).inShell(line).run().exited(1).err())
                .contains("it's $HOME", "met rank 2, and not rank 1")
                .endsWith(report.lines().toList().getLast() + "\n");
    }

    @Test
    void programsOnThePackageMpiAreCovered() {
        assertThat(run(Scenes.OnMpi.class, "--simulate-hosts", "1,2", "--explore", 12, "--strict", "--mpj-args")
                        .with("free")
                        .run()
                        .succeeded()
                        .lines())
                .hasSize(12)
                .containsOnly("1 2", "2 1");
        assertThat(run(Scenes.OnMpi.class, "-n", 3, "--explore", 30)
                        .with("race")
                        .run()
                        .exited(1)
                        .err())
                .startsWith("Deadlock")
                .containsPattern("met rank 2, and not rank 1  Scenes.java:\\d+");
        assertThat(run(Scenes.OnMpi.class, "-n", 3, "--seed", 1)
                        .with("exit")
                        .run()
                        .exited(3)
                        .err())
                .contains("Rank 1 called System.exit(3) at Scenes.java:");
        assertThat(run(Scenes.OnMpi.class, "-n", 3, "--seed", 1)
                        .with("linger")
                        .run()
                        .succeeded()
                        .lines())
                .contains("late 0", "late 1", "late 2");
        assertThat(run(Scenes.OnMpi.class, "-n", 3, "--strict")
                        .with("forget")
                        .run()
                        .exited(1)
                        .err())
                .contains("Forgotten request", "Scenes.java:");
    }

    @Test
    void propertiesReachAnExistingSuiteAndASpinningRankOnlyCostsRepeatability() {
        Command.Result result = Command.of(
                        Path.of(System.getProperty("java.home"), "bin", "java"),
                        "-Drondo.simulateHosts=2,1",
                        "-Drondo.explore=3",
                        "-Drondo.seedTimeout=1000",
                        "-cp",
                        Command.RONDO.resolveSibling("../lib/rondo-core.jar") + File.pathSeparator + CLASSES,
                        Scenes.Suite.class.getName())
                .run()
                .exited(0);
        assertThat(result.lines()).containsExactly("run", "run", "run", "[2, 2, 1, 2, 2]", "core", "core");
        assertThat(result.err()).contains("seed 1 may not repeat this run", "has not come to rest");
    }

    @Test
    void badOptionsAreUsageErrors() {
        assertThat(run(Scenes.Native.class, "--on", "processes", "--seed", 1)
                        .run()
                        .exited(2)
                        .err())
                .contains("only on threads");
        assertThat(run(Scenes.Native.class, "-n", 4, "--simulate-hosts", "1,2")
                        .run()
                        .exited(2)
                        .err())
                .contains("3 ranks in all");
        assertThat(run(Scenes.Native.class, "--explore", 0).run().exited(2).err())
                .contains("at least 1");
    }
}
