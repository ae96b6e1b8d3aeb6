package org.rondo.cli.program;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.ForwardingJavaFileObject;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.rondo.cli.install.Installation;

/** Compiles one source file, and those beside it that it uses, by the rules of {@code java File.java}. */
final class SourceCompiler {
    /** The options of the JVM that decide what a program may refer to. */
    private static final List<String> SHARED_OPTIONS =
            List.of("--add-modules=", "--add-exports=", "--module-path=", "--enable-preview");

    /** @param inputs every file and folder whose change could change the classes */
    record Result(String mainClass, Set<Path> inputs) {}

    private final Path source;
    private final List<Path> libraries;
    private final List<Path> classPath = new ArrayList<>(Installation.libraries());
    private final List<String> options = new ArrayList<>(List.of(
            "-g", "-proc:none", "-nowarn", "-Xlint:none", "-Xprefer:source", "--add-modules=jdk.incubator.vector"));

    SourceCompiler(Path source, List<Path> libraries, List<String> jvmOptions) {
        this.source = source;
        this.libraries = libraries;
        classPath.addAll(libraries);
        for (String option : jvmOptions) {
            if (SHARED_OPTIONS.stream().anyMatch(option::startsWith)) options.add(option);
        }
        if (options.contains("--enable-preview"))
            options.add("--source=" + Runtime.version().feature());
    }

    /** All that decides the result, apart from the contents of its inputs. */
    String identity() {
        return List.of(source, classPath, options, Runtime.version()).toString();
    }

    List<Path> libraries() {
        return libraries;
    }

    Result compileInto(Path classes) throws ProgramException, IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StringWriter messages = new StringWriter();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            List<JavaFileObject> units = List.of(
                    underAnyName(files.getJavaFileObjects(source).iterator().next()));
            JavacTask parser = (JavacTask) compiler.getTask(messages, files, _ -> {}, options, null, units);
            CompilationUnitTree unit = parser.parse().iterator().next();
            String packageName = Objects.toString(unit.getPackageName(), "");
            files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
            files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of(sourceRoot(packageName)));
            files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(classes));

            InputRecorder recorder = new InputRecorder(files);
            JavacTask task = (JavacTask) compiler.getTask(messages, recorder, null, options, null, units);
            task.addTaskListener(recorder);
            if (!task.call()) throw ProgramException.compilation(messages.toString());
            recorder.inputs.addAll(classPath);
            return new Result((packageName.isEmpty() ? "" : packageName + ".") + mainClass(unit), recorder.inputs);
        } catch (IllegalArgumentException e) {
            throw ProgramException.usage("the compiler refuses an option: " + e.getMessage());
        }
    }

    /** The folder above the package's folders, or the file's own if it does not lie in them. */
    private Path sourceRoot(String packageName) {
        Path folder = Objects.requireNonNull(source.getParent());
        Path packageFolders = Path.of(packageName.replace('.', '/'));
        if (packageName.isEmpty() || !folder.endsWith(packageFolders)) return folder;
        return folder.resolve("../".repeat(packageFolders.getNameCount())).normalize();
    }

    /** The first class that declares a main, else the one named after the file, else the first. */
    private String mainClass(CompilationUnitTree unit) throws ProgramException {
        return unit.getTypeDecls().stream()
                .filter(ClassTree.class::isInstance)
                .map(ClassTree.class::cast)
                .min(Comparator.comparing((ClassTree type) -> !declaresMain(type))
                        .thenComparing(type -> !source.endsWith(type.getSimpleName() + ".java")))
                .map(type -> type.getSimpleName().toString())
                .orElseThrow(() -> ProgramException.usage(source + " declares no class and no main method"));
    }

    private static boolean declaresMain(ClassTree type) {
        return type.getMembers().stream()
                .anyMatch(member ->
                        member instanceof MethodTree method && method.getName().contentEquals("main"));
    }

    /** Lets the file hold a public class of another name. */
    private static JavaFileObject underAnyName(JavaFileObject file) {
        return new ForwardingJavaFileObject<>(file) {
            @Override
            public boolean isNameCompatible(String simpleName, Kind kind) {
                return kind == Kind.SOURCE && !simpleName.endsWith("-info");
            }
        };
    }

    /** Notes the sources that the compiler reads, with their folders, and the loose class files that it looks at. */
    private static final class InputRecorder extends ForwardingJavaFileManager<StandardJavaFileManager>
            implements TaskListener {
        final Set<Path> inputs = new TreeSet<>();

        InputRecorder(StandardJavaFileManager files) {
            super(files);
        }

        @Override
        public void started(TaskEvent event) {
            if (event.getKind() != TaskEvent.Kind.PARSE) return;
            Path file = Path.of(event.getSourceFile().toUri());
            inputs.add(file);
            inputs.add(Objects.requireNonNull(file.getParent()));
        }

        @Override
        public String inferBinaryName(Location location, JavaFileObject file) {
            if (location.equals(StandardLocation.CLASS_PATH)) {
                Path path = fileManager.asPath(file);
                if (path.getFileSystem().equals(FileSystems.getDefault())) inputs.add(path);
            }
            return super.inferBinaryName(location, file);
        }
    }
}
