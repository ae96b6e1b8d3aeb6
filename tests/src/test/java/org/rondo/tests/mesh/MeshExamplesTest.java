package org.rondo.tests.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;

@Extended
class MeshExamplesTest {
    private static final int SIZE = 37;
    private static final int STEPS = 201;

    @ParameterizedTest
    @CsvSource({"threads, 1", "threads, 6", "processes, 2"})
    void heatHasTheBitsOfASerialLoop(String backEnd, int ranks, @TempDir Path folder) throws IOException {
        Path picture = folder.resolve("plate.png");
        String out = Command.rondo("run", "--on", backEnd, "-n", ranks, "examples/Heat.java", SIZE, STEPS, picture)
                .run()
                .succeeded()
                .out();
        assertThat(out.strip()).endsWith("checksum %08x".formatted(Arrays.hashCode(serialPlate())));
        BufferedImage image = ImageIO.read(picture.toFile());
        assertThat(image.getWidth()).isEqualTo(SIZE);
        assertThat(new Color(image.getRGB(SIZE / 2, 0)).getRed()).isEqualTo(255);
        assertThat(new Color(image.getRGB(SIZE / 2, SIZE - 1)).getBlue()).isEqualTo(255);
    }

    private static double[] serialPlate() {
        double[][][] plates = new double[2][SIZE + 2][SIZE + 2];
        for (double[][] plate : plates) Arrays.fill(plate[0], 1);
        for (int step = 0; step < STEPS; step++) {
            double[][] now = plates[step % 2];
            for (int i = 1; i <= SIZE; i++) {
                for (int j = 1; j <= SIZE; j++) {
                    plates[1 - step % 2][i][j] = 0.25 * (now[i - 1][j] + now[i + 1][j] + now[i][j - 1] + now[i][j + 1]);
                }
            }
        }
        return Arrays.stream(plates[STEPS % 2], 1, SIZE + 1)
                .flatMapToDouble(row -> Arrays.stream(row, 1, SIZE + 1))
                .toArray();
    }

    @Test
    void cannonPassesTheHostsCheck() {
        assertThat(Command.rondo("run", "-n", 1, "examples/Cannon.java")
                        .run()
                        .succeeded()
                        .lines())
                .containsExactly("The 128 x 128 product of 16 cores equals the host's");
    }
}
