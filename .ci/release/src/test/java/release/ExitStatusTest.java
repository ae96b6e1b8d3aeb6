package release;

import static org.assertj.core.api.Assertions.assertThat;
import static release.Build.CANDIDATE;
import static release.Build.RELEASE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Each way to end gives the status that it gives on the release. */
class ExitStatusTest {
    /** The release must give {@code status} and print {@code sign}, which shows that the script ends as it means to. */
    record Ending(int status, String sign, String script) {}

    private static final String PROCESSES = "rondo run -n 2 Scenes ";
    private static final String THREADS = "rondo run -n 2 --on threads Scenes ";

    static final List<Ending> ENDINGS = List.of(
            new Ending(0, "size 2", PROCESSES + "size"),
            new Ending(0, "", THREADS + "exitOutsideARun"),
            new Ending(0, "Usage", "rondo --help"),
            new Ending(1, "Bad.java:1", "echo broken >Bad.java; rondo run Bad.java"),
            new Ending(1, "broken", PROCESSES + "throw"),
            new Ending(1, "broken", THREADS + "throw"),
            new Ending(1, "Deadlock", PROCESSES + "deadlock"),
            new Ending(1, "Mismatch", THREADS + "mismatch"),
            new Ending(1, "Timeout", "rondo run -n 1 --timeout 100ms Scenes sleep"),
            new Ending(1, "SIGKILL", PROCESSES + "killed"),
            new Ending(1, "System.exit(0)", PROCESSES + "exitWithZero"),
            new Ending(2, "--no-such-option", "rondo run --no-such-option Scenes"),
            new Ending(2, "Missing.java", "rondo run Missing.java"),
            new Ending(2, "1000000", "rondo run -n 1000000 Scenes"),
            new Ending(7, "abort(7)", PROCESSES + "abort"),
            new Ending(7, "abort(7)", THREADS + "abort"),
            new Ending(64, "System.exit(64)", PROCESSES + "exit"),
            new Ending(130, "", signalled("INT")),
            new Ending(143, "", signalled("TERM")),
            new Ending(141, "y", "set -o pipefail; rondo run -n 1 Scenes flood | head -1"));

    /** A shell starts a background command with SIGINT ignored. */
    private static String signalled(String signal) {
        return "coproc { exec env --default-signal rondo run -n 1 Scenes sleep; }; job=$!; "
                + "read -r <&${COPROC[0]} && kill -" + signal + " $job && wait $job";
    }

    @ParameterizedTest
    @FieldSource("ENDINGS")
    void isKept(Ending ending, @TempDir Path scratch) throws IOException, InterruptedException {
        Build.Result released = RELEASE.run(ending.script, scratch);
        assertThat(released.output())
                .as("the release's output of: %s", ending.script)
                .contains(ending.sign);
        assertThat(released.status())
                .as("the release's status of: %s", ending.script)
                .isEqualTo(ending.status);
        Build.Result current = CANDIDATE.run(ending.script, scratch);
        assertThat(current.status())
                .as("the status of: %s%n%s", ending.script, current.output())
                .isEqualTo(released.status());
    }

    @Test
    void everyStatusInTheReleasesManualHasAnEnding() throws IOException {
        List<Integer> documented = Pattern.compile("(?m)^\\| (\\d+(?:, \\d+)*) \\|")
                .matcher(Files.readString(RELEASE.file("docs/command.md")))
                .results()
                .flatMap(row -> Stream.of(row.group(1).split(", ")))
                .map(Integer::valueOf)
                .toList();
        assertThat(documented)
                .isNotEmpty()
                .isSubsetOf(ENDINGS.stream().map(Ending::status).toList());
    }
}
