package org.rondo.tests.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;

@Extended
class TrainTest {
    @TempDir
    Path folder;

    private static Command.Result train(String backEnd, int ranks, Object... arguments) {
        return Command.rondo("run", "--on", backEnd, "-n", ranks, "examples/Train.java")
                .with(arguments)
                .run();
    }

    private static void assertLearned(Command.Result result) {
        List<String> lines = result.succeeded().lines().reversed();
        assertThat(lines.get(2)).matches("forward [0-9]+ million connections per second");
        assertThat(lines.get(1)).matches("training [0-9]+ million connections per second");
        assertThat(Double.parseDouble(lines.getFirst().replace("accuracy ", "")))
                .isBetween(0.9, 1.0);
    }

    /** No line parts the two classes, so the hidden units must learn. */
    private Path quadrants(String name, int rows) throws IOException {
        SplittableRandom random = new SplittableRandom(rows);
        StringBuilder text = new StringBuilder("x,y,class\n");
        for (int row = 0; row < rows; row++) {
            int x = random.nextInt(-50, 50);
            int y = random.nextInt(-50, 50);
            text.append(x + "," + y + "," + ((x < 0) == (y < 0) ? 7 : -3) + "\n");
        }
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void learnsFromFilesWithFewerClassesThanRanks() throws IOException {
        assertLearned(train("threads", 3, "--hidden", "10,7", quadrants("train.csv", 600), quadrants("test.csv", 201)));
    }

    @Test
    void learnsGeneratedData() {
        assertLearned(train("processes", 2, "--hidden", 16, "--epochs", 2));
    }

    @Test
    void filesThatDoNotMatchAreExplainedInOneLine() throws IOException {
        Path narrow = Files.writeString(folder.resolve("narrow.csv"), "1,0\n2,1\n");
        SolveTest.assertExplains(train("threads", 2, quadrants("train.csv", 9), narrow), "narrow.csv", "2 columns");
    }
}
