import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Completes a jar with classes whose names differ only in case, such as {@code CartComm} and {@code Cartcomm}.
 *
 * <p>Their sources lie in two folders, so they check out anywhere. But on a file system that ignores case, one class
 * file overwrites the other. A jar tells them apart, so this compiles both of each pair again, straight into it. It does
 * so on every system, so that all build the same jar.
 *
 * <p>Arguments: the jar, the class path, the folder of the main sources and that of their twins.
 */
final class PackTwins {
    private PackTwins() {}

    public static void main(String[] args) throws IOException {
        List<Path> sources = pairs(Path.of(args[2]), Path.of(args[3]));
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(args[0]), Map.of());
                StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null)) {
            FileTime built = Files.getLastModifiedTime(jar.getPath("META-INF/MANIFEST.MF"));
            // With its descriptor in sight, the compiler would want the whole module.
            Path descriptor = jar.getPath("module-info.class");
            Path hidden = Files.move(descriptor, jar.getPath("module-info.hidden"));
            files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(jar.getPath("/")));
            files.setLocationFromPaths(
                    StandardLocation.CLASS_PATH,
                    Stream.of(args[1].split(File.pathSeparator)).map(Path::of).toList());
            List<String> options = List.of("-g", "-proc:none", "--release", "25");
            if (!compiler.getTask(null, files, null, options, null, files.getJavaFileObjectsFromPaths(sources))
                    .call()) {
                throw new IOException("Cannot compile " + sources);
            }
            Files.move(hidden, descriptor);
            try (Stream<Path> entries = Files.walk(jar.getPath("/"))) {
                for (Path entry : entries.filter(Files::isRegularFile).toList())
                    Files.setLastModifiedTime(entry, built);
            }
        }
    }

    private static List<Path> pairs(Path main, Path twins) throws IOException {
        List<Path> sources = new ArrayList<>();
        try (Stream<Path> all = Files.walk(twins)) {
            for (Path twin : all.filter(Files::isRegularFile).sorted().toList()) {
                String name = twin.getFileName().toString();
                sources.add(twin);
                try (Stream<Path> siblings = Files.list(main.resolve(twins.relativize(twin.getParent())))) {
                    siblings.filter(file -> file.getFileName().toString().equalsIgnoreCase(name))
                            .forEach(sources::add);
                }
            }
        }
        return sources;
    }
}
