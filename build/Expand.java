import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Expands the templates under one folder into Java sources under another.
 *
 * <p>Each line {@code //#each Type=Double type=double floating} makes one source file, in which {@code $Type$} and
 * {@code $type$} are replaced. The file is named after the template, with its {@code X} prefix replaced by the value
 * of {@code Type}. Lines between {@code //#if floating}, an optional {@code //#else} and {@code //#end} are kept where
 * that word is defined.
 *
 * <p>Lines between {@code //#for row 0 8} and {@code //#next row} are repeated with {@code $row$} from 0 to 7, for code
 * that must name each of its registers. They hold no {@code //} comment or other directive than a further loop.
 *
 * <p>A template without the prefix makes a single file of its own name, for a class with overloads: only the lines from
 * the first {@code //#each} to {@code //#done} are repeated.
 */
final class Expand {
    private static final Pattern VARIABLE = Pattern.compile("\\$(\\w+)\\$");
    private static final Pattern LOOP = Pattern.compile("(?s)//#for (\\w+) (\\d+) (\\d+)\\R(.*?)//#next \\1\\b");

    private Expand() {}

    public static void main(String[] args) throws IOException {
        Path templates = Path.of(args[0]);
        Path output = Files.createDirectories(Path.of(args[1]));
        Set<Path> written = new HashSet<>();
        for (Path template : filesUnder(templates)) {
            List<String> lines = unroll(Files.readString(template)).lines().toList();
            String name = template.getFileName().toString().replace(".template", "");
            Path target = output.resolve(templates.relativize(template));
            List<String> variants =
                    lines.stream().filter(line -> line.startsWith("//#each ")).toList();
            if (!name.startsWith("X")) {
                writeIfChanged(target.resolveSibling(name), overloads(lines, variants));
                written.add(target.resolveSibling(name));
                continue;
            }
            for (String variant : variants) {
                Map<String, String> values = variables(variant);
                Path source = target.resolveSibling(values.get("Type") + name.substring(1));
                writeIfChanged(source, expand(lines, values));
                written.add(source);
            }
        }
        for (Path source : filesUnder(output)) {
            if (!written.contains(source)) Files.delete(source);
        }
    }

    private static List<Path> filesUnder(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }

    /** A loop's copies all stand on its first line, so that the lines after it keep their numbers. */
    private static String unroll(String text) {
        return LOOP.matcher(text).replaceAll(loop -> {
            StringBuilder copies = new StringBuilder();
            for (int i = Integer.parseInt(loop.group(2)); i < Integer.parseInt(loop.group(3)); i++) {
                copies.append(unroll(loop.group(4).replace("$" + loop.group(1) + "$", Integer.toString(i))));
            }
            String line = copies.toString().replaceAll("\\s+", " ").strip();
            if (line.contains("//")) throw new IllegalArgumentException("A comment or directive in " + loop.group());
            return Matcher.quoteReplacement(line + loop.group().replaceAll("[^\\n]", ""));
        });
    }

    private static Map<String, String> variables(String line) {
        Map<String, String> values = new HashMap<>();
        for (String word : line.split(" +", -1)) {
            String[] pair = word.split("=", 2);
            values.put(pair[0], pair.length > 1 ? pair[1] : "");
        }
        return values;
    }

    private static String overloads(List<String> lines, List<String> variants) {
        int from = lines.indexOf(variants.getFirst());
        int to = lines.indexOf("//#done");
        StringBuilder text = new StringBuilder(expand(lines.subList(0, from), Map.of()));
        for (String variant : variants) text.append(expand(lines.subList(from, to), variables(variant)));
        return text.append(expand(lines.subList(to, lines.size()), Map.of())).toString();
    }

    private static String expand(List<String> lines, Map<String, String> values) {
        StringBuilder text = new StringBuilder();
        Deque<Boolean> conditions = new ArrayDeque<>();
        for (String line : lines) {
            String directive = line.strip();
            if (directive.startsWith("//#if ")) conditions.push(values.containsKey(directive.substring(6)));
            else if (directive.equals("//#else")) conditions.push(!conditions.pop());
            else if (directive.equals("//#end")) conditions.pop();
            // A dropped line stays as an empty one, so that line numbers in errors are the template's.
            if (!directive.startsWith("//#") && !conditions.contains(false)) text.append(substitute(line, values));
            text.append('\n');
        }
        return text.toString();
    }

    private static String substitute(String line, Map<String, String> values) {
        return VARIABLE.matcher(line).replaceAll(match -> {
            String value = values.get(match.group(1));
            if (value == null) throw new IllegalArgumentException("No value for " + match.group() + " in: " + line);
            return Matcher.quoteReplacement(value);
        });
    }

    /** An unchanged file keeps its time, so that the compiler need not run. */
    private static void writeIfChanged(Path source, String text) throws IOException {
        if (Files.exists(source) && Files.readString(source).equals(text)) return;
        Files.createDirectories(source.getParent());
        Files.writeString(source, text);
    }
}
