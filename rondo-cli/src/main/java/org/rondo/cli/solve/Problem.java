package org.rondo.cli.solve;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the user has asked of {@code rondo solve}. */
public record Problem(
        Path matrix,
        @Nullable Path vector,
        Path output,
        @Nullable Path plot,
        double tolerance,
        int maxIterations,
        Method method,
        Preconditioner preconditioner,
        boolean exact) {
    private static final Pattern FORMAT = Pattern.compile("(?i)\\.(mtx|npy|csv|tsv)(\\.gz)?$");

    /** The values of {@code --method}. */
    public enum Method {
        AUTO,
        CG,
        GMRES,
        BICGSTAB;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The values of {@code --preconditioner}. */
    public enum Preconditioner {
        AUTO,
        MULTIGRID,
        INCOMPLETE,
        JACOBI,
        LU,
        NONE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** It lies in the current folder, since the matrix's may be a shared one. */
    public static Path outputFor(Path matrix) {
        return Path.of(
                FORMAT.matcher(Objects.toString(matrix.getFileName(), "")).replaceFirst("") + "-solution.mtx");
    }

    /** What is wrong with the request, so that no solve is spent on it; null if nothing is. */
    public @Nullable String complaint() throws IOException {
        if (!(tolerance > 0 && tolerance < 1)) return "--tolerance must be between 0 and 1, not " + tolerance;
        if (maxIterations < 1) return "--max-iterations must be at least 1, not " + maxIterations;
        if (exact
                && !List.of(Preconditioner.AUTO, Preconditioner.JACOBI, Preconditioner.NONE)
                        .contains(preconditioner)) {
            return "--exact needs the preconditioner jacobi or none, since " + preconditioner
                    + " depends on the ranks or the machine";
        }
        if (!FORMAT.matcher(output.toString()).find()) return "--solution must end in .mtx, .npy, .csv or .tsv";
        if (plot != null && !plot.toString().toLowerCase(Locale.ROOT).endsWith(".svg"))
            return "--plot must end in .svg";
        for (Path written : plot == null ? List.of(output) : List.of(output, plot)) {
            Path folder = written.toAbsolutePath().resolveSibling("");
            if (!Files.isDirectory(folder)) return "there is no folder " + folder + " for " + written.getFileName();
            if (!Files.isWritable(folder) || Files.isDirectory(written)) return written + " cannot be written";
            if (isSame(written, matrix) || isSame(written, vector))
                return written + " is an input, and would be overwritten";
        }
        return null;
    }

    private static boolean isSame(Path written, @Nullable Path read) throws IOException {
        return read != null && Files.exists(read) && Files.exists(written) && Files.isSameFile(written, read);
    }

    /** For the job's command line. No word is empty, since not every MPI launcher passes such a word on. */
    public List<String> toArguments() {
        return List.of(
                "=" + matrix,
                "=" + Objects.toString(vector, ""),
                "=" + output,
                "=" + Objects.toString(plot, ""),
                Double.toString(tolerance),
                Integer.toString(maxIterations),
                method.name(),
                preconditioner.name(),
                Boolean.toString(exact));
    }

    static Problem ofArguments(String[] words) {
        return new Problem(
                Path.of(words[0].substring(1)),
                optional(words[1]),
                Path.of(words[2].substring(1)),
                optional(words[3]),
                Double.parseDouble(words[4]),
                Integer.parseInt(words[5]),
                Method.valueOf(words[6]),
                Preconditioner.valueOf(words[7]),
                Boolean.parseBoolean(words[8]));
    }

    private static @Nullable Path optional(String word) {
        return word.length() == 1 ? null : Path.of(word.substring(1));
    }
}
