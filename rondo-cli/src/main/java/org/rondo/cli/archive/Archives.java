package org.rondo.cli.archive;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.rondo.cli.install.Cache;
import org.rondo.cli.install.Installation;
import org.rondo.cli.job.JvmDefaults;

/**
 * Runs a small job and archives the classes that it loads. The start script calls this once per build and JDK, with
 * the name of a folder in the cache, and goes on without archives if there are none.
 *
 * <p>These are plain class-data archives. An AOT cache cannot hold picocli, an incubator module rules out its linked
 * classes in ranks, and its profiles would teach the JIT compiler about the wrong program.
 */
public final class Archives {
    private static final int STEP_LIMIT_SECONDS = 120;
    private static final String MAIN = "org.rondo.cli.Main";
    private static final Pattern LINKS_PICOCLI = Pattern.compile("^@.*(picocli/|org/rondo/cli/[A-Z])");

    /** Names the installation and the JDK. It is written last, and also after a failure, which is not tried again. */
    private static final String OWNER = "owner";

    /** A source file, so that the launcher's archive has the compiler in it too. */
    private static final String TRAINING = """
            import org.rondo.*;

            void main() {
                RankProgram program = team -> {
                    Span data = team.allocate(DataType.DOUBLE, 4);
                    team.shift(Span.of(new double[4]), data, 1);
                    team.broadcast(data, 0);
                    team.barrier();
                    IO.println("Rank " + team.rank() + " of " + team.size());
                    System.out.printf("%d %.1f%n", team.allReduce(1, Op.SUM), team.allReduce(1.0, Op.MAX));
                };
                Rondo.run(program);
                Rondo.threads(2).run(program);
            }
            """;

    private final Path folder;
    private final Path scratch;

    private Archives(Path folder) {
        this.folder = folder;
        scratch = folder.resolve("scratch");
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        Optional<Path> section = Cache.section("archives");
        if (section.isEmpty()) return;
        Path folder = Files.createDirectories(section.get().resolve(args[0]));
        try (FileChannel file =
                        FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                FileLock lock = file.tryLock()) {
            if (lock == null) return;
            Archives archives = new Archives(folder);
            archives.deleteObsolete(section.get());
            try {
                archives.make();
            } finally {
                Cache.delete(archives.scratch);
            }
            archives.sign();
        }
    }

    private void make() throws IOException, InterruptedException {
        for (String name : List.of("scratch", "log", "launcher.jsa", "rank.jsa")) Cache.delete(folder.resolve(name));
        Files.createDirectory(scratch);
        Files.writeString(scratch.resolve("Hello.java"), TRAINING);
        List<String> launcher =
                List.of("--enable-native-access=ALL-UNNAMED", "-cp", System.getProperty("java.class.path"));
        List<String> ranks = new ArrayList<>(JvmDefaults.MODULE_OPTIONS);
        ranks.addAll(List.of("-cp", Installation.joined(Installation.libraries())));
        Process training = java(
                launcher,
                "-Drondo.cache=.",
                "-XX:DumpLoadedClassList=launcher.list",
                MAIN,
                "run",
                "-n",
                "1",
                "-XX:DumpLoadedClassList=rank.list",
                "Hello.java");
        if (!succeeds(training)) return;
        Process forLauncher = dump("launcher", launcher);
        Process forRanks = dump("rank", ranks);
        if (succeeds(forLauncher)) publish("launcher.jsa");
        if (succeeds(forRanks)) publish("rank.jsa");
    }

    private Process dump(String name, List<String> options) throws IOException {
        // Lines with @ have the JVM link classes as it dumps, and it leaves out linked classes as old as picocli's.
        Path list = scratch.resolve(name + ".list");
        List<String> lines = Files.readAllLines(list);
        Files.write(
                list,
                lines.stream()
                        .filter(line -> !LINKS_PICOCLI.matcher(line).find())
                        .toList());
        return java(
                options, "-Xshare:dump", "-XX:SharedClassListFile=" + list, "-XX:SharedArchiveFile=" + name + ".jsa");
    }

    private Process java(List<String> options, String... more) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Installation.java().toString(), "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-XX:+UseSerialGC"));
        command.addAll(options);
        command.addAll(List.of(more));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(scratch.toFile())
                .redirectInput(new File("/dev/null"))
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(folder.resolve("log").toFile()));
        builder.environment().keySet().removeAll(JvmDefaults.OPTION_VARIABLES);
        return builder.start();
    }

    private static boolean succeeds(Process process) throws InterruptedException {
        if (process.waitFor(STEP_LIMIT_SECONDS, TimeUnit.SECONDS)) return process.exitValue() == 0;
        process.destroyForcibly();
        return false;
    }

    private void publish(String name) throws IOException {
        Files.move(scratch.resolve(name), folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }

    /** The script takes a jar that is newer than this file for a change, so a jar dated in the future dates it too. */
    private void sign() throws IOException {
        long date = System.currentTimeMillis();
        for (Path jar : Installation.libraries())
            date = Math.max(date, jar.toFile().lastModified() + 1);
        Files.setLastModifiedTime(Files.write(folder.resolve(OWNER), owner()), FileTime.fromMillis(date));
    }

    /** Deletes the archives of this installation's earlier builds, and of installations and JDKs that are gone. */
    private void deleteObsolete(Path section) throws IOException {
        try (Stream<Path> folders = Files.list(section)) {
            for (Path other : folders.filter(path -> !path.equals(folder)).toList()) {
                if (isObsolete(other)) Cache.delete(other);
            }
        }
    }

    private static boolean isObsolete(Path other) {
        try {
            List<String> owner = Files.readAllLines(other.resolve(OWNER));
            return owner.equals(owner()) || owner.stream().anyMatch(path -> Files.notExists(Path.of(path)));
        } catch (IOException _) {
            return other.toFile().lastModified() < System.currentTimeMillis() - TimeUnit.DAYS.toMillis(1);
        }
    }

    private static List<String> owner() {
        return List.of(
                String.valueOf(Installation.libraries().getFirst().getParent()),
                Installation.java().toString());
    }
}
