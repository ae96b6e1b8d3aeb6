package release;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A checkout of Rondo that has been built. */
enum Build {
    RELEASE("release"),
    CANDIDATE("candidate");

    record Result(int status, String output) {}

    private final Path checkout;
    private final Path installation;

    Build(String property) {
        checkout = Path.of(System.getProperty(property));
        installation = checkout.resolve("rondo-cli/target/rondo");
    }

    Path file(String name) {
        return checkout.resolve(name);
    }

    Path installed(String name) {
        return installation.resolve(name);
    }

    List<Path> jars() {
        try (Stream<Path> files = Files.list(installed("lib"))) {
            return files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList();
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }

    List<Path> ownJars() {
        return jars().stream()
                .filter(jar -> jar.getFileName().toString().startsWith("rondo-"))
                .toList();
    }

    /**
     * Runs a bash script in a new folder below {@code scratch}, with this build's {@code rondo} and the JDK's
     * {@code java} on the path. {@code $LIB} holds the jars, and {@code $CLASSPATH} the class {@code Scenes}.
     */
    Result run(String script, Path scratch) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(scratch, "run");
        Path output = folder.resolve("output");
        ProcessBuilder builder = new ProcessBuilder("bash", "-c", script)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        String jdk = System.getProperty("java.home");
        var variables = builder.environment();
        variables.keySet().removeIf(name -> name.startsWith("RONDO_"));
        variables.put("PATH", installed("bin") + ":" + jdk + "/bin:" + System.getenv("PATH"));
        variables.put("LIB", installed("lib").toString());
        variables.put("CLASSPATH", System.getProperty("scenes"));
        variables.put("XDG_CACHE_HOME", folder.resolve("caches").toString());
        // Making archives takes longer than these few jobs would gain.
        variables.put("RONDO_ARCHIVES", "off");
        Process process = builder.start();
        process.getOutputStream().close();
        if (!process.waitFor(2, TimeUnit.MINUTES)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            throw new AssertionError("On the " + this + ", this did not end: " + script);
        }
        return new Result(process.exitValue(), Files.readString(output));
    }
}
