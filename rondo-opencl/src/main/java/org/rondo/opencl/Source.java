package org.rondo.opencl;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the compiler is given.
 *
 * @param name what errors call it
 * @param headers the folder to look for headers in
 */
record Source(
        String name, String text, String options, @Nullable Path headers) {
    /** Drivers split options at spaces, and each has its own idea of quoting. */
    private static final Pattern ONE_WORD = Pattern.compile("[^\\s\"'\\p{Cntrl}]+");

    Source {
        if (text.indexOf('\0') >= 0 || options.indexOf('\0') >= 0) {
            throw new IllegalArgumentException(name + " or its options contain a NUL character, where C would stop");
        }
    }

    static Source of(String text, String... options) {
        return new Source("The program", text, String.join(" ", options), null);
    }

    static Source read(Path file, String... options) {
        try {
            String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8).replaceFirst("^\uFEFF", "");
            String quoted = file.toString().replaceAll("[\"\\\\?]", "\\\\$0").replaceAll("\\p{Cntrl}", " ");
            // The directive makes the log point to the file, and not to the driver's copy of it.
            String located = "#line 1 \"" + quoted + "\"\n" + text;
            return new Source(
                    file.toString(),
                    located,
                    String.join(" ", options),
                    file.toAbsolutePath().getParent());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the OpenCL program " + file, e);
        }
    }

    Source followedBy(String more) {
        return new Source(name, text + "\n\n" + more, options, headers);
    }

    /** Runs a build with the options and the headers' folder, which goes through a link if its name is not one word. */
    long withAllOptions(ToLongFunction<String> build) {
        if (headers == null) return build.applyAsLong(options);
        if (ONE_WORD.matcher(headers.toString()).matches()) return build.applyAsLong(options + " -I " + headers);
        try {
            Path temporary = Files.createTempDirectory("rondo-opencl");
            Path link = temporary.resolve("headers");
            try {
                return build.applyAsLong(options + " -I " + Files.createSymbolicLink(link, headers));
            } finally {
                Files.deleteIfExists(link);
                Files.delete(temporary);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot link to " + headers + ", whose name the compiler cannot take", e);
        }
    }
}
