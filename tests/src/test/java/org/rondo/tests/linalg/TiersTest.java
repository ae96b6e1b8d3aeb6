package org.rondo.tests.linalg;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.tests.Command;

/** A kernel starts on plain loops and may move to the Vector API at any call. */
class TiersTest {
    @ParameterizedTest
    @ValueSource(ints = {16, 32, 64})
    void plainLoopsGiveTheBitsOfTheSimdKernels(int vectorBytes) {
        assertThat(bits("auto", vectorBytes)).hasSize(13).isEqualTo(bits("eager", vectorBytes));
    }

    private static List<String> bits(String mode, int vectorBytes) {
        return Command.job("threads", 1, KernelBits.class, "-Drondo.simd=" + mode, "-XX:MaxVectorSize=" + vectorBytes)
                .run()
                .exited(0)
                .lines();
    }

    @Test
    void aBusyKernelLoadsTheVectorApiLateAndKeepsItsBits(@TempDir Path folder) throws IOException {
        Path source = Files.writeString(folder.resolve("Busy.java"), """
                import org.rondo.linalg.Vectors;

                boolean isWarmingUp() {
                    return Thread.getAllStackTraces().keySet().stream().anyMatch(t -> t.getName().contains("simd"));
                }

                void main() {
                    double[] x = new Random(1).doubles(100_003).toArray();
                    Set<Double> results = new HashSet<>();
                    while (!isWarmingUp()) for (int i = 0; i < 10; i++) results.add(Vectors.dot(x, x));
                    var options = java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments();
                    IO.println("at first " + options.toString().contains("add-modules"));
                    while (isWarmingUp()) results.add(Vectors.dot(x, x));
                    for (int i = 0; i < 100; i++) results.add(Vectors.dot(x, x));
                    IO.println("results " + results.size());
                }
                """);
        Path log = folder.resolve("classes");
        Command job = Command.rondo("run", "-n", 1, "-Xlog:class+load:file=" + log, source);
        assertThat(job.run().succeeded().lines()).containsExactly("at first false", "results 1");
        assertThat(log).content().contains("jdk.incubator.vector.DoubleVector ", "DoubleSimdKernels ");
    }
}
