package org.rondo.tests.io;

import static org.assertj.core.api.Assertions.*;

import java.io.IOException;
import java.nio.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;
import org.rondo.*;
import org.rondo.io.*;

@SuppressWarnings("ByteBufferBackingArray") // All its buffers come from allocate.
class ArrayFilesTest {
    @TempDir
    Path folder;

    private static long[] longs(long... values) {
        return values;
    }

    private static byte[] header(String type, boolean isFortran, String shape) {
        String text = "{'descr': '" + type + "', 'fortran_order': " + (isFortran ? "True" : "False") + ", 'shape': "
                + shape + ", }";
        return ("\u0093NUMPY\1\0v\0" + text + " ".repeat(117 - text.length()) + "\n")
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    private static ByteBuffer npy(String type, boolean isFortran, String shape, int bytes) {
        return ByteBuffer.allocate(128 + bytes)
                .put(header(type, isFortran, shape))
                .order(type.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    }

    /** The larger shapes span several chunks, and one has gaps too long to read across. */
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "(0,)",
                "(1,)",
                "(3, 0, 2)",
                "(5, 3)",
                "(3, 4, 2, 5)",
                "(131056,)",
                "(131057,)",
                "(33, 9001)",
                "(41, 50, 201)"
            })
    void anyTilingGivesTheSameFileAndReadsBackInAnyOther(String tuple) throws IOException {
        long[] shape = Arrays.stream(tuple.substring(1).split("[^0-9]+"))
                .mapToLong(Long::parseLong)
                .toArray();
        int count = (int) Arrays.stream(shape).reduce(1, Math::multiplyExact);
        ByteBuffer expected = npy("<i8", false, tuple, 8 * count);
        ByteBuffer fortran = npy(">i8", true, tuple, 8 * count);
        for (int i = 0; i < count; i++) {
            expected.putLong(i);
            long position = 0;
            for (int axis = 0, rest = i; axis < shape.length; rest /= (int) shape[axis++])
                position = position * shape[axis] + rest % shape[axis];
            fortran.putLong(position);
        }
        Path file = folder.resolve("a.npy");
        Path other = Files.write(folder.resolve("f.npy"), fortran.array());
        for (int ranks : new int[] {1, 2, 3, 7}) {
            Rondo.threads(ranks).strict().run(team -> {
                ArrayFiles.write(
                        team, file, Boxes.filled(Boxes.random(shape, team.rank(), ranks, count + ranks), at -> at));
                assertThat(ArrayFiles.shape(team, file)).containsExactly(shape);
                for (Path source : List.of(file, other)) {
                    Block into = Boxes.random(shape, team.rank(), ranks, count + 11L * ranks + 1);
                    ArrayFiles.read(team, source, into);
                    Boxes.check(into, at -> at);
                }
            });
            assertThat(Arrays.mismatch(Files.readAllBytes(file), expected.array()))
                    .isEqualTo(-1);
        }
        assertThat(folder.toFile().list()).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({
        "BYTE, |i1, 1",
        "UBYTE, |u1, 1",
        "SHORT, <i2, 2",
        "USHORT, <u2, 2",
        "INT, <i4, 4",
        "UINT, <u4, 4",
        "ULONG, <u8, 8",
        "FLOAT, <f4, 4",
        "DOUBLE, <f8, 8",
        "FLOAT_COMPLEX, <c8, 4",
        "DOUBLE_COMPLEX, <c16, 8",
        "LONG_DOUBLE, <f16, 16",
        "LONG_DOUBLE_COMPLEX, <c32, 16"
    })
    void everyTypeHasNumPysNameAndBothByteOrders(String name, String code, int numberBytes) throws IOException {
        DataType type = DataType.values().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
        byte[] bytes = new byte[3 * type.byteSize()];
        new SplittableRandom(1).nextBytes(bytes);
        ByteBuffer swapped = npy(">" + code.substring(1), false, "(3,)", bytes.length);
        for (int i = 0; i < bytes.length; i++) swapped.put(bytes[i ^ (numberBytes - 1)]);
        Path file = folder.resolve("a.npy");
        Path big = Files.write(folder.resolve("big.npy"), swapped.array());
        Rondo.threads(2).run(team -> {
            ArrayFiles.write(team, file, Block.same(Span.of(bytes).as(type)));
            assertThat(ArrayFiles.type(team, file)).isEqualTo(type);
            byte[] read = new byte[bytes.length];
            ArrayFiles.read(
                    team, numberBytes > 8 ? file : big, Block.same(Span.of(read).as(type)));
            assertThat(read).containsExactly(bytes);
        });
        assertThat(file)
                .hasBinaryContent(
                        npy(code, false, "(3,)", bytes.length).put(bytes).array());
    }

    @Test
    void boxesThatAreNoTilingAreNamedAndLeaveTheOldFile() throws IOException {
        Path file = Files.writeString(folder.resolve("a.npy"), "old");
        Rondo.threads(3).run(team -> {
            long rank = team.rank();
            Map<String, Block> faults = new TreeMap<>(Map.of(
                    "rank 1, [2:4, 0:2], and of rank 2, [3:5, 0:2], overlap in [3:4, 0:2]",
                            Block.of(Span.of(new int[4]), longs(5, 2), longs(Math.min(2 * rank, 3), 0), longs(2, 2)),
                    "no rank has the element (4, 0). Near it, rank 1 has [2:4, 0:2], rank 2 has [5:7, 0:2]",
                            Block.of(Span.of(new int[4]), longs(7, 2), longs(rank * 5 / 2, 0), longs(2, 2)),
                    "rank 0 has INT(3), but rank 2 has INT(4)",
                            Block.of(Span.of(new int[1]), longs(3 + rank / 2), longs(rank), longs(1)),
                    "all are to hold alike", Block.same(Span.of(longs(rank / 2))),
                    "NumPy has no type like INT_INT", Block.same(Span.zeros(DataType.INT_INT, 1))));
            faults.forEach((cause, block) -> assertThatIllegalArgumentException()
                    .isThrownBy(() -> ArrayFiles.write(team, file, block))
                    .withMessageContaining(cause));
            assertThatIllegalArgumentException()
                    .isThrownBy(() ->
                            ArrayFiles.write(team, folder.resolve(rank + ".npy"), Block.same(Span.of(new int[1]))))
                    .withMessageContaining("disagree about the path");
        });
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).hasSize(1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Block.of(Span.of(new int[2]), longs(3), longs(2), longs(2)))
                .withMessageContaining("does not lie in");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Block.of(Span.of(new int[2]), longs(3), longs(0), longs(3)))
                .withMessageContaining("the span has 2");
    }

    @Test
    void aFileThatDoesNotFitIsExplainedOnEveryRank() throws IOException {
        Map<String, byte[]> faults = new TreeMap<>(Map.of(
                "holds FLOAT(2)", npy("<f4", false, "(2,)", 8).array(),
                "holds INT(1, 2)", npy("<i4", false, "(1, 2)", 8).array(),
                "the file holds 1", npy("<i4", false, "(2,)", 7).array(),
                "more than 2^57",
                        npy("<i4", false, "(4294967296, 4294967296)", 8).array(),
                "type 'f2'", npy("<f2", false, "(2,)", 4).array(),
                "type 'O'", npy("|O", false, "(2,)", 16).array(),
                "ends inside its header", Arrays.copyOf(header("<i4", false, "(2,)"), 40),
                "not a .npy file", new byte[0]));
        Path file = folder.resolve("a.npy");
        for (var fault : faults.entrySet()) {
            Files.write(file, fault.getValue());
            Rondo.threads(2)
                    .run(team -> assertThatExceptionOfType(ArrayFileException.class)
                            .isThrownBy(() -> ArrayFiles.read(team, file, Block.same(Span.of(new int[2]))))
                            .withMessageContainingAll("a.npy", fault.getKey()));
        }
        Rondo.threads(2)
                .run(team -> assertThatExceptionOfType(ArrayFileException.class)
                        .isThrownBy(() ->
                                ArrayFiles.write(team, folder.resolve("absent/a.npy"), Block.same(Span.of(new int[2]))))
                        .withMessageContaining("no such file or folder"));
    }

    /** The file is mostly a hole, which takes no room. */
    @Test
    void aBoxPastFourBillionElementsIsRead() throws IOException {
        Path file = Files.write(folder.resolve("a.npy"), header("|i1", false, "(3, 2000000000)"));
        try (var channel = Files.newByteChannel(file, StandardOpenOption.WRITE)) {
            channel.position(128 + 6_000_000_000L - 1).write(ByteBuffer.wrap(new byte[] {7}));
        }
        byte[] corner = {1, 1, 1, 1};
        Rondo.threads(1)
                .run(team -> ArrayFiles.read(
                        team,
                        file,
                        Block.of(Span.of(corner), longs(3, 2_000_000_000), longs(1, 1_999_999_998), longs(2, 2))));
        assertThat(corner).containsExactly(0, 0, 0, 7);
    }

    @Test
    void aVtkImageHasEachFieldAtItsOffset() throws IOException {
        Path file = folder.resolve("a.vti");
        long[] shape = {3, 5};
        Rondo.threads(3).run(team -> {
            Block small = Block.of(
                    Span.of(new byte[] {1, 2, 3, 4, (byte) team.rank()}), shape, longs(team.rank(), 0), longs(1, 5));
            Block large = Boxes.filled(Boxes.random(shape, team.rank(), 3, 5), at -> at + 100);
            VtkFiles.write(
                    team, file, Map.of("a <\"b\">", small, "z", large), new double[] {1, 2}, new double[] {0.5, 0.25});
            var unlike = new TreeMap<>(Map.of("a", small, "b", Block.same(Span.of(new int[15]))));
            for (Map<String, Block> fields : List.of(unlike, unlike.descendingMap())) {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> VtkFiles.write(team, file, fields))
                        .withMessageContaining("has the shape (15)");
            }
        });
        String text = Files.readString(file, StandardCharsets.ISO_8859_1);
        assertThat(text)
                .contains(
                        "WholeExtent=\"0 4 0 2 0 0\" Origin=\"2.0 1.0 0\" Spacing=\"0.25 0.5 1\"",
                        "\"Int8\" Name=\"a &lt;&quot;b&quot;&gt;\"",
                        "Name=\"z\" format=\"appended\" offset=\"24\"")
                .endsWith("</VTKFile>\n");
        int data = text.indexOf('_', text.indexOf("<AppendedData")) + 1;
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.nativeOrder());
        assertThat(longs(
                        bytes.getLong(data),
                        bytes.get(data + 22),
                        bytes.getLong(data + 24),
                        bytes.getLong(data + 32 + 14 * 8)))
                .containsExactly(15, 2, 120, 114);
    }
}
