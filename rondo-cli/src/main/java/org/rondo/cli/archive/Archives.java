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
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.rondo.cli.install.Cache;
import org.rondo.cli.install.Installation;
import org.rondo.cli.job.JvmDefaults;

/**
 * Runs small jobs, and archives what their JVMs load, once for each build and JDK. The start script names the folder.
 *
 * <p>The launcher gets a class-data archive, since an AOT cache cannot hold picocli. Ranks get both kinds, since a JVM
 * that starts with the Vector API cannot use an AOT cache.
 */
public final class Archives {
    private static final int STEP_LIMIT_SECONDS = 120;
    private static final String MAIN = "org.rondo.cli.Main";
    private static final Pattern LINKS_PICOCLI = Pattern.compile("^@.*(picocli/|org/rondo/cli/[A-Z])");

    /** Names the installation and the JDK. It is written last, and also after a failure, which is not tried again. */
    private static final String OWNER = "owner";

    /** The system property with the name of the folder, which stands for the contents of the jars and the JDK. */
    private static final String BUILD = "rondo.cli.build";

    private static final List<String> FILES = List.of("launcher.jsa", "rank.jsa", "rank.aot");

    /** A source file, so that the launcher's archive has the compiler in it too. */
    private static final String SOURCE = """
            import org.rondo.*;

            void main() {
                Rondo.run(team -> IO.println("Rank " + team.rank() + " of " + team.allReduce(1, Op.SUM)));
            }
            """;

    private final Path folder;
    private final Path scratch;

    private Archives(Path folder) {
        this.folder = folder;
        scratch = folder.resolve("scratch");
    }

    /** Runs behind a job that has found no archives. */
    public static void main(String[] args) throws IOException, InterruptedException {
        make(false);
    }

    /**
     * Makes the archives, unless they are current.
     *
     * @param waits whether to wait for another process that is making them, or to leave the work to it
     */
    public static void make(boolean waits) throws IOException, InterruptedException {
        Path section = Cache.section("archives")
                .orElseThrow(
                        () -> new IOException("the cache cannot be written. Set RONDO_CACHE to a folder of your own."));
        Path folder = Files.createDirectories(section.resolve(System.getProperty(BUILD, "unpackaged")));
        try (FileChannel file =
                        FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                FileLock lock = waits ? file.lock() : file.tryLock()) {
            Archives archives = new Archives(folder);
            if (lock == null || archives.areCurrent()) return;
            archives.deleteObsolete(section);
            try {
                archives.train();
            } finally {
                Cache.delete(archives.scratch);
            }
            archives.sign();
        }
    }

    /** By the start script's rule: nothing has changed since they were signed. */
    private boolean areCurrent() {
        long signed = folder.resolve(OWNER).toFile().lastModified();
        return signed > 0
                && Stream.concat(
                                Installation.libraries().stream(),
                                FILES.stream().map(folder::resolve))
                        .allMatch(file -> file.toFile().lastModified() <= signed);
    }

    private void train() throws IOException, InterruptedException {
        for (String name : List.of(OWNER, "scratch", "log")) Cache.delete(folder.resolve(name));
        for (String name : FILES) Cache.delete(folder.resolve(name));
        Files.createDirectory(scratch);
        List<String> launcher =
                List.of("--enable-native-access=ALL-UNNAMED", "-cp", System.getProperty("java.class.path"));
        trainLauncher(launcher);
        trainRanks(launcher);
    }

    private void trainLauncher(List<String> launcher) throws IOException, InterruptedException {
        Files.writeString(scratch.resolve("Hello.java"), SOURCE);
        Process job = java(
                launcher,
                "-Drondo.cache=.",
                "-XX:DumpLoadedClassList=launcher.list",
                MAIN,
                "run",
                "-n",
                "1",
                "Hello.java");
        if (succeeds(job)) publish("launcher.jsa", dump("launcher", launcher));
    }

    private void trainRanks(List<String> launcher) throws IOException, InterruptedException {
        String recording = "-D" + JvmDefaults.TRAINING + "=true";
        String jar = Installation.libraryFile("rondo-cli.jar").toString();
        if (!succeeds(java(launcher, recording, MAIN, "run", "-n", "2", "-cp", jar, Training.class.getName()))) return;
        List<String> cached = forRanks(JvmDefaults.LATE_MODULE_OPTIONS);
        cached.addAll(JvmDefaults.AOT_OPTIONS);
        publish(
                "rank.aot",
                java(cached, "-XX:AOTMode=create", "-XX:AOTConfiguration=rank.configuration", "-XX:AOTCache=rank.aot"));
        publish("rank.jsa", dump("rank", forRanks(JvmDefaults.MODULE_OPTIONS)));
    }

    private static List<String> forRanks(List<String> moduleOptions) {
        List<String> options = new ArrayList<>(moduleOptions);
        options.addAll(List.of("-cp", Installation.joined(Installation.libraries())));
        return options;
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

    private void publish(String name, Process maker) throws IOException, InterruptedException {
        if (succeeds(maker)) Files.move(scratch.resolve(name), folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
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
