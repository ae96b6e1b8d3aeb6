package org.rondo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlainLineTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "A.java",
                "-n 4 A.java",
                "--on threads -n 2 -n 3 a.jar -n 5 @file --help",
                "--on mpi App -- x",
                "run run"
            })
    void meansWhatItDoesToPicocli(String line) {
        RunCommand full = (RunCommand) Main.commandLine()
                .parseArgs(("run " + line).split(" ", -1))
                .subcommand()
                .commandSpec()
                .userObject();
        RunCommand plain = RunCommand.ofPlainLine(List.of(line.split(" ", -1)));
        assertThat(plain.program).isEqualTo(full.program);
        assertThat(plain.arguments).isEqualTo(full.arguments);
        assertThat(plain.job.chosenRanks).isEqualTo(full.job.chosenRanks);
        assertThat(plain.job.chosenBackEnd).isEqualTo(full.job.chosenBackEnd);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--help",
                "-n 4",
                "-n 0 A.java",
                "-n4 A.java",
                "--on cloud A.java",
                "-n 2 --strict A.java",
                "-- A.java"
            })
    void anyOtherIsLeftToPicocli(String line) {
        assertThat(RunCommand.ofPlainLine(List.of(line.split(" ", -1)))).isNull();
    }
}
