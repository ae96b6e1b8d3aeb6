package org.rondo.tests.failure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.tests.Command;

/** Jobs at the limits of a machine. Those that take much memory or time run in the profile {@code long}. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class LimitsTest {
    private static Command job(String backEnd, int ranks, String program, Object... options) {
        return Command.job(backEnd, ranks, Resources.class, options)
                .with(program)
                .timeout(Duration.ofMinutes(4));
    }

    /** Runs the command in a mount namespace of its own, after {@code mount} with these arguments. */
    private static Command.Result mounting(String arguments, Command command) {
        assumeTrue(
                Command.of("unshare", "-Urm", "true").inShell("\"$@\"").run().status() == 0,
                "This system does not let a user make a mount namespace");
        return command.inShell("exec unshare -Urm bash -c 'mount " + arguments + " && exec \"$@\"' bash \"$@\"")
                .run();
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads", "processes"})
    void smallSpansThatAddUpToTooMuchAreRefused(String backEnd, @TempDir Path folder) throws IOException {
        Path full = Files.writeString(folder.resolve("meminfo"), "MemAvailable: 1000 kB\nSwapFree: 0 kB\n");
        Command.Result result = mounting(
                "--bind \"$MEMINFO\" /proc/meminfo", job(backEnd, 1, "hoard").environment("MEMINFO", full));
        assertThat(result.succeeded().out())
                .contains("reused", "Cannot allocate 1048576 bytes", "Allocate less, free other spans");
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads", "processes"})
    void aJobWhoseRingsCannotFitIsRefusedAtTheStart(String backEnd, @TempDir Path folder) throws IOException {
        Path scarce = Files.writeString(folder.resolve("meminfo"), "MemAvailable: 200000 kB\nSwapFree: 0 kB\n");
        Command.Result result = mounting(
                "--bind \"$MEMINFO\" /proc/meminfo", job(backEnd, 100, "hoard").environment("MEMINFO", scarce));
        assertThat(result.exited(2).err())
                .contains("A job of 100 ranks needs up to", "only 67 MiB", "Run fewer ranks")
                .doesNotContain("Exception");
        assertThat(result.out()).isEmpty();
    }

    @Test
    @EnabledIfSystemProperty(named = "rondo.long", matches = "true")
    void eightProcessesExchangeAGibibyteBesideASmallDevShm() {
        Command.Result result = mounting("-t tmpfs -o size=64m tmpfs /dev/shm", job("processes", 8, "exchange"));
        assertThat(result.succeeded().lines()).containsExactly("" + (1 << 30), "" + (1 << 30));
    }

    @Test
    @EnabledIfSystemProperty(named = "rondo.long", matches = "true")
    void threeGibibytesArriveWholeBetweenThreads() {
        assertThat(job("threads", 2, "huge", "-J-Xmx10g").run().succeeded().lines())
                .containsExactly("" + (3L << 30));
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads", "processes"})
    @EnabledIfSystemProperty(named = "rondo.long", matches = "true")
    void aLongWaitTakesLittleProcessorTime(String backEnd) {
        String millis = job(backEnd, 2, "wait").run().succeeded().out().strip();
        assertThat(Long.parseLong(millis)).isLessThan(150);
    }

    @Test
    @EnabledIfSystemProperty(named = "rondo.long", matches = "true")
    void aDeadlockOfManyProcessesIsGrouped() {
        String report = job("processes", 64, "cycle").run().exited(1).err();
        assertThat(report).contains("ranks 0-59  receive  Resources.java:", "rank 63  barrier()");
        assertThat(report.lines()).hasSizeLessThan(12);
    }

    @ParameterizedTest
    @ValueSource(strings = {"threads", "processes"})
    @EnabledIfSystemProperty(named = "rondo.long", matches = "true")
    void memoryThatCannotBeHadIsRefusedWithAdvice(String backEnd) {
        assertThat(job(backEnd, 2, "impossible").run().exited(1).err())
                .contains("Cannot allocate " + (1L << 50) + " bytes", "Allocate less");
    }
}
