package org.rondo.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.Serial;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rondo.Span;
import org.rondo.bridge.Bridge;

/** What a checkpoint holds. {@code docs/checkpoints.md} defines the format, which every later release must read. */
record Manifest(long step, List<Entry> arrays) {
    static final String FILE = "manifest";

    /** No such name leads out of a folder, hides a file, or needs quoting. */
    static final Pattern NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.-]{0,199}");

    /** It keeps a manifest far below {@link #MOST_BYTES}. */
    static final int MOST_ARRAYS = 50_000;

    private static final int VERSION = 1;
    private static final int MOST_BYTES = 16 << 20;

    private static final Pattern FIRST_LINE = Pattern.compile("rondo-checkpoint ([0-9]{1,9})\n");
    private static final Pattern STEP = Pattern.compile("step ([0-9]{1,19})");
    private static final Pattern ARRAY = Pattern.compile("array (" + NAME + ") ([0-9]{1,19}) ([0-9a-f]{8})");

    /** @param bytes the size of the whole {@code .npy} file, which the checksum covers */
    record Entry(String name, long bytes, long checksum) {
        Path in(Path folder) {
            return fileOf(folder, name);
        }
    }

    /** Unlike damage, this is no reason to fall back on an older checkpoint. */
    static final class TooNew extends IOException {
        @Serial
        private static final long serialVersionUID = 1;

        TooNew(String reason) {
            super(reason);
        }
    }

    static Path fileOf(Path folder, String name) {
        return folder.resolve(name + ".npy");
    }

    /** Any bytes give a text, which {@link #parse} then judges. */
    static String read(Path file) throws IOException {
        if (!Files.isRegularFile(file)) throw new IOException("it is missing");
        if (Files.size(file) > MOST_BYTES) throw new IOException("it is far too large");
        return Files.readString(file, ISO_8859_1);
    }

    static Manifest parse(String text) throws IOException {
        Matcher first = FIRST_LINE.matcher(text);
        String body = text.substring(0, Math.max(0, text.length() - lastLine("").length()));
        boolean isWhole = text.equals(body + lastLine(body));
        if (first.lookingAt() && Integer.parseInt(first.group(1)) > VERSION) {
            throw new TooNew("it has version " + first.group(1)
                    + " of the checkpoint format, and this Rondo reads only version " + VERSION + ". Use a later Rondo"
                    + (isWhole ? "" : ", or move it away if its manifest is damaged"));
        }
        if (!isWhole) throw new IOException("its checksum is wrong");
        List<String> lines = body.lines().toList();
        if (lines.size() < 2 || !lines.getFirst().equals("rondo-checkpoint " + VERSION))
            throw new IOException("its first lines are wrong");
        try {
            List<Entry> arrays = new ArrayList<>();
            for (String line : lines.subList(2, lines.size())) {
                Matcher array = match(ARRAY, line);
                arrays.add(
                        new Entry(array.group(1), Long.parseLong(array.group(2)), Long.parseLong(array.group(3), 16)));
            }
            return new Manifest(Long.parseLong(match(STEP, lines.get(1)).group(1)), List.copyOf(arrays));
        } catch (NumberFormatException tooLarge) {
            throw new IOException("one of its numbers is too large", tooLarge);
        }
    }

    private static Matcher match(Pattern form, String line) throws IOException {
        Matcher matcher = form.matcher(line);
        if (!matcher.matches()) throw new IOException("one of its lines is malformed");
        return matcher;
    }

    private static String lastLine(String body) {
        return "crc32c " + Checksums.hex(Bridge.checksum(Span.of(body.getBytes(ISO_8859_1)))) + "\n";
    }

    String text() {
        StringBuilder body = new StringBuilder("rondo-checkpoint " + VERSION + "\nstep " + step + "\n");
        for (Entry array : arrays)
            body.append("array " + array.name + " " + array.bytes + " " + Checksums.hex(array.checksum) + "\n");
        return body + lastLine(body.toString());
    }
}
