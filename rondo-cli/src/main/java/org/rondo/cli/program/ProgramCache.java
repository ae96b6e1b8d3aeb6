package org.rondo.cli.program;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.rondo.cli.install.Cache;

/**
 * Keeps compiled programs until one of their inputs changes.
 *
 * <p>Each compilation has a folder of its own that never changes, so a running job is safe from later ones. An index
 * file per program, replaced atomically, names the latest folder and the fingerprints of its inputs.
 */
final class ProgramCache {
    private static final Duration KEEP_UNUSED = Duration.ofDays(30);
    private static final String MAIN_CLASS = "main";
    private static final String CLASSES = "classes";
    private static final String VECTOR_API = "vectorApi";

    /** In a class file: the Vector API itself, or a way to other code than the program's own. */
    private static final List<String> SIGNS_OF_VECTOR_API =
            List.of("incubator", "ClassLoader", "ModuleLayer", "forName", "ToolProvider");

    private final Path folder;

    ProgramCache(Path folder) {
        this.folder = folder;
    }

    /** The user's cache or, if that cannot be written, one that lasts as long as this JVM. */
    static ProgramCache open() throws IOException {
        Optional<Path> section = Cache.section("programs");
        if (section.isPresent()) return new ProgramCache(section.get());
        Path temporary = Files.createTempDirectory("rondo-");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> Cache.delete(temporary)));
        return new ProgramCache(temporary);
    }

    Program compiled(SourceCompiler compiler) throws ProgramException, IOException {
        Path indexFile = folder.resolve(digest(compiler.identity().getBytes(StandardCharsets.UTF_8)) + ".index");
        Properties index = read(indexFile);
        if (!isCurrent(index)) index = compile(compiler, indexFile);
        Path classes = folder.resolve(index.getProperty(CLASSES));
        FileTime now = FileTime.from(Instant.now());
        Files.setLastModifiedTime(classes, now);
        if (Files.exists(indexFile)) Files.setLastModifiedTime(indexFile, now);
        boolean vectorApi = !compiler.libraries().isEmpty() || !"false".equals(index.getProperty(VECTOR_API));
        return Program.of(classes, compiler.libraries(), index.getProperty(MAIN_CLASS, ""), vectorApi);
    }

    private boolean isCurrent(Properties index) throws IOException {
        String mainFile = index.getProperty(MAIN_CLASS, "").replace('.', '/') + ".class";
        if (!Files.exists(folder.resolve(index.getProperty(CLASSES, ""), mainFile))) return false;
        for (String key : index.stringPropertyNames()) {
            if (key.startsWith("/") && !fingerprint(Path.of(key)).equals(index.getProperty(key))) return false;
        }
        return true;
    }

    private Properties compile(SourceCompiler compiler, Path indexFile) throws ProgramException, IOException {
        deleteUnused();
        Path classes = Files.createTempDirectory(folder, "classes-");
        Instant start = Instant.now();
        SourceCompiler.Result result;
        try {
            result = compiler.compileInto(classes);
        } catch (ProgramException | IOException e) {
            Cache.delete(classes);
            throw e;
        }
        Properties index = new Properties();
        index.setProperty(MAIN_CLASS, result.mainClass());
        index.setProperty(CLASSES, classes.getFileName().toString());
        for (Path input : result.inputs()) {
            String fingerprint = fingerprint(input);
            index.setProperty(input.toString(), wasEditedSince(input, start) ? "edited" : fingerprint);
        }
        examine(classes, index);
        Path draft = classes.resolve("index");
        try (OutputStream out = Files.newOutputStream(draft)) {
            index.store(out, null);
        }
        Files.move(draft, indexFile, StandardCopyOption.ATOMIC_MOVE);
        return index;
    }

    /** The classes count among the inputs, so that a damaged one is compiled again. */
    private static void examine(Path classes, Properties index) throws IOException {
        boolean vectorApi = false;
        try (Stream<Path> files = Files.walk(classes)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                index.setProperty(file.toString(), fingerprint(file));
                vectorApi |= SIGNS_OF_VECTOR_API.stream()
                        .anyMatch(Files.readString(file, StandardCharsets.ISO_8859_1)::contains);
            }
        }
        index.setProperty(VECTOR_API, Boolean.toString(vectorApi));
    }

    /** A file saved during the compilation may differ from the one that the compiler read. */
    private static boolean wasEditedSince(Path input, Instant start) throws IOException {
        if (!Files.isRegularFile(input)) return false;
        Instant modified = Files.getLastModifiedTime(input).toInstant();
        return modified.isAfter(start) && !modified.isAfter(Instant.now());
    }

    private void deleteUnused() throws IOException {
        long oldest = Instant.now().minus(KEEP_UNUSED).toEpochMilli();
        try (Stream<Path> entries = Files.list(folder)) {
            entries.filter(entry -> entry.toFile().lastModified() < oldest).forEach(Cache::delete);
        }
    }

    private static Properties read(Path indexFile) {
        Properties index = new Properties();
        try (InputStream in = Files.newInputStream(indexFile)) {
            index.load(in);
        } catch (IOException | IllegalArgumentException _) {
            index.clear();
        }
        return index;
    }

    /** A folder counts by the names in it, as a new class can hide an imported one, and a jar by its size and date. */
    private static String fingerprint(Path input) throws IOException {
        String[] names = input.toFile().list((_, name) -> name.endsWith(".java") || name.endsWith(".class"));
        if (names != null) {
            Arrays.sort(names);
            return digest(String.join("/", names).getBytes(StandardCharsets.UTF_8));
        }
        if (!Files.isRegularFile(input)) return "missing";
        if (input.toString().endsWith(".jar")) return Files.size(input) + "@" + Files.getAttribute(input, "unix:ctime");
        return digest(Files.readAllBytes(input));
    }

    /** Two checksums, since loading a cryptographic hash would take a tenth of a small job. */
    private static String digest(byte[] bytes) {
        StringBuilder digest = new StringBuilder();
        for (Checksum checksum : List.of(new CRC32(), new CRC32C())) {
            checksum.update(bytes);
            digest.append(HexFormat.of().toHexDigits((int) checksum.getValue()));
        }
        return digest.toString();
    }
}
