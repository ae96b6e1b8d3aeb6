package org.rondo.linalg.io;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** The file formats, which are told apart by the file's name. */
enum Format {
    MTX,
    NPY,
    CSV,
    TSV;

    static Format of(Path file) {
        return find(file)
                .orElseThrow(() -> new MatrixFileException(
                        file,
                        "unknown format: the name must end in .mtx, .npy, .csv or .tsv, or one of those and .gz"));
    }

    static Optional<Format> find(Path file) {
        String name = upperCaseName(file);
        for (Format format : values()) {
            if (name.endsWith("." + format) || name.endsWith("." + format + ".GZ")) return Optional.of(format);
        }
        return Optional.empty();
    }

    static boolean isCompressed(Path file) {
        return upperCaseName(file).endsWith(".GZ");
    }

    /** Checks the file as far as is needed to trust its shape. */
    EntrySource open(Path file, CsvOptions options) {
        InputFile input = new InputFile(file);
        return switch (this) {
            case MTX -> MatrixMarketReader.open(input);
            case NPY -> NpyReader.open(input);
            case CSV, TSV -> CsvTableReader.open(input, options);
        };
    }

    private static String upperCaseName(Path file) {
        return file.toString().toUpperCase(Locale.ROOT);
    }
}
