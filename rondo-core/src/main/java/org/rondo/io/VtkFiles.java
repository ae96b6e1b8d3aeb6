package org.rondo.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.rondo.DataType;
import org.rondo.Team;
import org.rondo.bridge.Bridge;

/**
 * Writes fields on a regular grid as one VTK image data file, {@code .vti}, which ParaView and VisIt open. Each element is
 * a point. An array's last axis is VTK's x, the one before it y, and the one before that z.
 *
 * <p>Its methods are collective, and write as {@link ArrayFiles#write} does, with the same rules and failures.
 */
public final class VtkFiles {
    private static final int AXES = 3;

    /** Each field's values start at a multiple of it, as the writer needs, and its length comes just before them. */
    private static final int WORD = Long.BYTES;

    private static final Map<DataType, String> TYPES = Map.of(
            DataType.BYTE,
            "Int8",
            DataType.SHORT,
            "Int16",
            DataType.INT,
            "Int32",
            DataType.LONG,
            "Int64",
            DataType.UBYTE,
            "UInt8",
            DataType.USHORT,
            "UInt16",
            DataType.UINT,
            "UInt32",
            DataType.ULONG,
            "UInt64",
            DataType.FLOAT,
            "Float32",
            DataType.DOUBLE,
            "Float64");

    private VtkFiles() {}

    /**
     * Writes fields whose points are 1 apart, from the origin.
     *
     * @param team the ranks that hold the fields
     * @param file the file to create or replace
     * @param fields this rank's part of each, by name; all have one shape of 1 to 3 axes, and hold integers, floats or doubles
     */
    public static void write(Team team, Path file, Map<String, Block> fields) {
        // The check takes the first by name as its measure, whatever the order of the map.
        int axes = fields.isEmpty() ? 0 : new TreeMap<>(fields).firstEntry().getValue().box.shape.length;
        double[] spacing = new double[axes];
        Arrays.fill(spacing, 1);
        write(team, file, fields, new double[axes], spacing);
    }

    /**
     * Writes fields with their place in space.
     *
     * @param team the ranks that hold the fields
     * @param file the file to create or replace
     * @param fields this rank's part of each, by name; all have one shape of 1 to 3 axes, and hold integers, floats or doubles
     * @param origin where the first point lies, on each of the arrays' axes
     * @param spacing the distance between points, on each of the arrays' axes
     */
    public static void write(Team team, Path file, Map<String, Block> fields, double[] origin, double[] spacing) {
        SortedMap<String, Block> sorted = new TreeMap<>(fields);
        for (Block field : sorted.values()) Bridge.checkAccess(field.data(), "fields", false);
        try (var _ = Bridge.enter(team, "VtkFiles.write")) {
            Together.checkSame(
                    team,
                    "the fields for " + ArrayFiles.checkSame(team, file),
                    sorted.keySet() + " from " + Arrays.toString(origin) + " in steps of " + Arrays.toString(spacing));
            List<Tiling> tilings = new ArrayList<>();
            sorted.forEach((name, field) -> tilings.add(new Tiling(team, field, "the field " + name)));
            check(sorted, origin, spacing);
            byte[] xml = header(sorted, origin, spacing);
            Replacement.of(team, file, (own, draft) -> {
                long end = 0;
                int index = 0;
                // Each field is closed on all ranks before the next, whose first page it may share, is opened.
                for (Block field : sorted.values()) {
                    byte[] before = end == 0 ? xml : new byte[Math.floorMod(-end, WORD)];
                    ByteBuffer prefix = ByteBuffer.allocate(before.length + WORD)
                            .order(ByteOrder.nativeOrder())
                            .put(before)
                            .putLong(bytesOf(field));
                    TwoPhaseWriter writer = new TwoPhaseWriter(own, tilings.get(index++), field, end, prefix.array());
                    writer.write(draft);
                    end = writer.end();
                }
                Together.onRoot(own, () -> Files.writeString(draft, "\n</AppendedData>\n</VTKFile>\n", APPEND));
            });
        }
    }

    private static long bytesOf(Block field) {
        return Box.product(field.box.shape) * field.data().type().byteSize();
    }

    private static void check(SortedMap<String, Block> fields, double[] origin, double[] spacing) {
        if (fields.isEmpty()) throw new IllegalArgumentException("There is no field to write");
        long[] shape = fields.firstEntry().getValue().box.shape;
        if (shape.length < 1
                || shape.length > AXES
                || Arrays.stream(shape).anyMatch(side -> side < 1 || side > Integer.MAX_VALUE)) {
            throw new IllegalArgumentException(
                    "A VTK image has 1 to 3 axes of 1 to 2^31 - 1 points, not the shape " + Box.describe(shape));
        }
        if (origin.length != shape.length
                || spacing.length != shape.length
                || !Arrays.stream(origin).allMatch(Double::isFinite)
                || !Arrays.stream(spacing).allMatch(step -> step > 0 && Double.isFinite(step))) {
            throw new IllegalArgumentException("The origin and the spacing need a finite number for each of "
                    + shape.length + " axes, and the spacing positive ones");
        }
        fields.forEach((name, field) -> {
            if (name.isEmpty()
                    || name.codePoints()
                            .anyMatch(letter -> Character.isISOControl(letter)
                                    || !Character.isDefined(letter)
                                    || Character.getType(letter) == Character.SURROGATE)) {
                throw new IllegalArgumentException("A field needs a name of printable characters");
            }
            if (!TYPES.containsKey(field.data().type()))
                throw new IllegalArgumentException(
                        "VTK has no type like " + field.data().type() + ", which the field " + name + " has");
            if (!Arrays.equals(field.box.shape, shape)) {
                throw new IllegalArgumentException("The field " + name + " has the shape "
                        + Box.describe(field.box.shape) + ", but " + fields.firstKey() + " has " + Box.describe(shape));
            }
        });
    }

    /** Up to the mark after which the offsets count. */
    private static byte[] header(SortedMap<String, Block> fields, double[] origin, double[] spacing) {
        long[] shape = fields.firstEntry().getValue().box.shape;
        String extent = byAxis(shape.length, axis -> "0 " + (shape[axis] - 1), "0 0");
        StringBuilder xml = new StringBuilder(
                        "<?xml version=\"1.0\"?>\n<VTKFile type=\"ImageData\" version=\"1.0\" header_type=\"UInt64\" byte_order=\"")
                .append(ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN) ? "BigEndian" : "LittleEndian")
                .append("\">\n<ImageData WholeExtent=\"" + extent)
                .append("\" Origin=\"" + byAxis(shape.length, axis -> "" + origin[axis], "0"))
                .append("\" Spacing=\"" + byAxis(shape.length, axis -> "" + spacing[axis], "1"))
                .append("\">\n<Piece Extent=\"" + extent + "\">\n<PointData Scalars=\"" + escape(fields.firstKey())
                        + "\">\n");
        long offset = 0;
        for (Map.Entry<String, Block> field : fields.entrySet()) {
            xml.append("<DataArray type=\"" + TYPES.get(field.getValue().data().type()) + "\" Name=\""
                    + escape(field.getKey()) + "\" format=\"appended\" offset=\"" + offset + "\"/>\n");
            offset += WORD + Math.ceilDiv(bytesOf(field.getValue()), WORD) * WORD;
        }
        xml.append("</PointData>\n</Piece>\n</ImageData>\n<AppendedData encoding=\"raw\">\n");
        int length = xml.toString().getBytes(UTF_8).length;
        return (xml + " ".repeat(Math.floorMod(-length - 1, WORD)) + "_").getBytes(UTF_8);
    }

    private static String byAxis(int axes, IntFunction<String> value, String otherwise) {
        StringJoiner xyz = new StringJoiner(" ");
        for (int i = 0; i < AXES; i++) xyz.add(i < axes ? value.apply(axes - 1 - i) : otherwise);
        return xyz.toString();
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
