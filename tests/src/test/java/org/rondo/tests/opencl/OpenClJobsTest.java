package org.rondo.tests.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rondo.DataType;
import org.rondo.Rondo;
import org.rondo.opencl.OpenCl;
import org.rondo.opencl.Range;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;

/** OpenCL through the {@code rondo} command. */
@Extended
class OpenClJobsTest {
    @TempDir
    Path folder;

    private static void requireDevice() {
        String missing = "needs an OpenCL device: install pocl-opencl-icd";
        if (System.getenv("CI") != null)
            assertThat(OpenCl.devices()).as(missing).isNotEmpty();
        assumeFalse(OpenCl.devices().isEmpty(), missing);
    }

    @Test
    void listsTheDevices() {
        requireDevice();
        assertThat(Command.rondo("devices").run().succeeded().out())
                .startsWith("0: " + OpenCl.devices().getFirst().name())
                .containsPattern("largest buffer +[0-9.]+ [MG]iB");
    }

    @Test
    void saysWhatToInstallWhenThereIsNone() {
        Command devices = Command.rondo("devices").environment("OCL_ICD_VENDORS", folder);
        assertThat(devices.run().succeeded().out()).contains("no OpenCL device", "pocl-opencl-icd");
    }

    /** The narrow picture has fewer rows than there are ranks. */
    @ParameterizedTest
    @CsvSource({"processes, 2, 101, 76", "threads, 3, 2, 2"})
    void drawsTheMandelbrotSet(String backEnd, int ranks, int width, int height) throws IOException {
        requireDevice();
        Path file = folder.resolve("set.png");

        Command.rondo("run", "--on", backEnd, "-n", ranks, "examples/Mandelbrot.java", file, width)
                .run()
                .succeeded();

        BufferedImage picture = ImageIO.read(file.toFile());
        float step = 3.2f / width;
        assertThat(picture.getRGB(0, 0, picture.getWidth(), picture.getHeight(), null, 0, width))
                .isEqualTo(IntStream.range(0, width * height)
                        .map(i -> colour(-2.25f + step * (i % width), -1.2f + step * Math.floorDiv(i, width)))
                        .toArray());
    }

    private static int colour(float real, float imaginary) {
        float x = 0;
        float y = 0;
        for (int turns = 0; turns < 256; turns++) {
            if (x * x + y * y > 4) {
                return opaque(Math.min(5 * turns, 255), Math.min(9 * turns, 255), Math.min(18 * turns, 255));
            }
            float nextX = x * x - y * y + real;
            y = 2 * x * y + imaginary;
            x = nextX;
        }
        return opaque(0, 0, 0);
    }

    private static int opaque(int red, int green, int blue) {
        return 0xFF << 24 | red << 16 | green << 8 | blue;
    }

    @Test
    void ranksSurviveDivisionByZeroInKernelsAndInJava() {
        requireDevice();
        Command.Result result =
                Command.job("processes", 2, Dividing.class).run().exited(1);
        assertThat(result.out()).contains("the kernel finished");
        assertThat(result.err()).contains("ArithmeticException");
    }

    static final class Dividing {
        public static void main(String[] args) {
            Rondo.run(team -> {
                try (OpenCl cl = OpenCl.open(team)) {
                    cl.build("kernel void divide(global int *n) { n[1] = 7 / n[0]; }")
                            .kernel("divide")
                            .launch(Range.of(1), cl.allocate(DataType.INT, 2))
                            .await();
                }
                IO.println("the kernel finished");
                team.barrier();
                IO.println(7 / team.rank());
            });
        }
    }
}
