package org.rondo.linalg.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.rondo.linalg.DoubleMatrix;

class LongLinesTest extends FileFixture {
    private static final String BANNER = "%%MatrixMarket matrix array real general\n";
    private static final int HEAP_MEBIBYTES = 64;

    /** Prints what becomes of each file. */
    public static final class SmallHeap {
        private SmallHeap() {}

        public static void main(String[] files) {
            for (String file : files) {
                try {
                    DoubleMatrix matrix = MatrixFiles.read(Path.of(file));
                    System.out.println(matrix.rows() + " x " + matrix.columns());
                } catch (MatrixFileException e) {
                    System.out.println(e.getMessage());
                }
            }
        }
    }

    @Test
    void refusesLinesAsLongAsTheHeapAndReadsWideTables() throws IOException, InterruptedException {
        Map<Path, String> outcomes = new LinkedHashMap<>();
        outcomes.put(endless("banner.mtx.gz", "%%MatrixMarket", " "), ":1: the line is longer than 4194304");
        outcomes.put(endless("comment.mtx.gz", BANNER + "%", "€"), ":2: the line is longer");
        outcomes.put(endless("size.mtx.gz", BANNER, "1 "), ":2: the line is longer");
        outcomes.put(endless("value.mtx.gz", BANNER + "1 1\n", "1"), ":3: the line is longer");
        outcomes.put(endless("row.csv.gz", "", "1,"), ":1: the line is too long");
        outcomes.put(endless("bare.csv.gz", "1;2\n", ";"), ":2: the line is too long");
        outcomes.put(endless("header.csv.gz", "", "€".repeat(1000) + "\t"), ":1: the line is too long");
        outcomes.put(endless("comment.csv.gz", "1 2\n# ", "word "), ":2: the line is too long");
        outcomes.put(
                endless("cell.csv.gz", "1\n", "1"), ":2: a quote is misplaced or never closed, or a cell is longer");
        outcomes.put(endless("quote.csv.gz", "1,2\n\"", "3,4\n"), ":2: a quote is misplaced or never closed");
        outcomes.put(file("header.npy", "\u0093NUMPY\2\0\0\0\0\177{".getBytes(ISO_8859_1)), "header claims to be");
        outcomes.put(file("wide.csv", ("0.123456789,".repeat(500_000) + "1\n").repeat(2)), "2 x 500001");

        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + HEAP_MEBIBYTES + "m",
                "-XX:+UseSerialGC",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("jdk.module.path", "") + File.pathSeparator + System.getProperty("java.class.path"),
                SmallHeap.class.getName()));
        outcomes.keySet().forEach(file -> command.add(file.toString()));
        Path output = folder.resolve("output");
        Process reader = new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            assertThat(reader.waitFor()).as(Files.readString(output)).isZero();
        } finally {
            reader.destroyForcibly();
        }
        assertThat(Files.readAllLines(output))
                .zipSatisfy(
                        outcomes.values(), (line, outcome) -> assertThat(line).contains(outcome));
    }

    @Test
    void matrixMarketLinesMayReachTheLimit() throws IOException {
        String longest = "%".repeat(1 << 22);
        assertThat(read(file("a.mtx", BANNER + longest + "\n1 1\n7\n"))).isDeepEqualTo(matrix("7"));
        assertRefused(file("a.mtx", BANNER + longest + "%\n1 1\n7\n"), 2, "longer than 4194304");
    }

    @Test
    void wideRowsKeepEveryValue() {
        double[] values = IntStream.range(0, 2 * 5003).mapToDouble(i -> i / 8.0).toArray();
        DoubleMatrix wide = DoubleMatrix.wrap(values, 2, 5003);
        MatrixFiles.write(folder.resolve("a.csv"), wide);
        assertThat(read(folder.resolve("a.csv"))).isDeepEqualTo(rowsOf(wide));
    }

    /** Gzip members may follow each other, which saves compressing the whole line. */
    private Path endless(String name, String head, String unit) throws IOException {
        byte[] mebibyte = gzip(unit.repeat((1 << 20) / unit.length()).getBytes(UTF_8));
        Path file = folder.resolve(name);
        try (OutputStream out = Files.newOutputStream(file)) {
            out.write(gzip(head.getBytes(UTF_8)));
            for (int i = 0; i < HEAP_MEBIBYTES; i++) out.write(mebibyte);
        }
        return file;
    }
}
