package release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static release.Build.CANDIDATE;
import static release.Build.RELEASE;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.MethodModel;
import java.lang.classfile.instruction.ConstantInstruction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** The system properties and environment variables of the release still have their effects. */
class SettingsTest {
    /** The script prints {@code sign} with {@code setting} in place of its {@code %s}, and not without. */
    record Effect(String setting, String sign, String script) {}

    private static final Pattern NAME =
            Pattern.compile("(?:(?<=-D)|(?<![\\w./-]))(?:rondo(?:\\.[a-z]\\w*)+|RONDO_[A-Z_]+)");

    private static final String JAVA = "java -XX:TieredStopAtLevel=1 -cp \"$CLASSPATH:$LIB/*\" ";
    private static final String PAIR = JAVA + "-Drondo.threads=2 ";
    private static final String MPI = "rondo run -n 2 --on mpi --mpiexec mpiexec.mpich ";

    static final List<Effect> EFFECTS = List.of(
            new Effect("-Drondo.threads=3", "size 3", JAVA + "-XX:ActiveProcessorCount=1 %s Scenes size"),
            new Effect("-Drondo.strict=true", "Deadlock", PAIR + "%s Scenes sendFirst"),
            new Effect("-Drondo.simulateHosts=1", "node 1", PAIR + "%s Scenes node"),
            new Effect("-Drondo.seed=7", "seed 7", PAIR + "%s Scenes mismatch"),
            new Effect("-Drondo.explore=20", "Deadlock", PAIR + "%s Scenes sendFirst"),
            new Effect("-Drondo.seedTimeout=50", "may not repeat", PAIR + "-Drondo.seed=1 %s Scenes chooseBesideANap"),
            new Effect("-Drondo.timeout=100", "Timeout", PAIR + "%s Scenes nap"),
            new Effect("-Drondo.stats=true", "Stats of 2 ranks", PAIR + "%s Scenes size"),
            new Effect("-Drondo.trace=trace", "barrier", PAIR + "%s Scenes size; cat trace"),
            new Effect("-Drondo.traceEvents=1", "dropped", PAIR + "-Drondo.trace=trace %s Scenes size; cat trace"),
            new Effect("-Drondo.window.messages=true", "the put was served", PAIR + "%s Scenes putToASleeper"),
            new Effect("-Drondo.mpi.library=/nowhere/libmpi.so", "/nowhere/libmpi.so", MPI + "%s Scenes size"),
            new Effect("RONDO_MPI_LIBRARY=/nowhere/libmpi.so", "/nowhere/libmpi.so", "%s " + MPI + "Scenes size"),
            new Effect(
                    "-Drondo.mpi.sharedMemory=false",
                    "none shared",
                    MPI + "%s Scenes mappings >maps && ! grep -q memfd:rondo maps && echo none shared"),
            // Rondo sets rondo.terminal, and script(1) gives it a terminal.
            new Effect("script -qc", "terminal true", "set -- %s; ${1:-sh} ${2:--c} 'rondo run -n 1 Scenes terminal'"),
            new Effect("RONDO_JAVA_HOME=/nowhere", "/nowhere", "%s rondo --version"),
            new Effect(
                    "RONDO_CACHE=$PWD/mine",
                    "mine/programs",
                    "echo 'void main() {}' >A.java; %s rondo run -n 1 A.java; ls -d */*"),
            new Effect(
                    "RONDO_ARCHIVES=off",
                    "source: file:",
                    "unset RONDO_ARCHIVES; RONDO_CACHE=$LIB rondo prepare;"
                            + " %s rondo run -n 1 -Xlog:class+load Scenes size | grep ' org.rondo.Rondo '"));

    @ParameterizedTest
    @FieldSource("EFFECTS")
    void hasItsEffect(Effect effect, @TempDir Path scratch) throws IOException, InterruptedException {
        if (effect.script.contains(MPI) && System.getenv("CI") == null) {
            boolean installed =
                    CANDIDATE.run("command -v mpiexec.mpich", scratch).status() == 0;
            if (!installed)
                System.err.println("Cannot try " + effect.setting + " without MPICH; .ci/install-mpi installs it");
            assumeTrue(installed);
        }
        assertThat(CANDIDATE
                        .run(effect.script.formatted(effect.setting), scratch)
                        .output())
                .as("the output with %s", effect.setting)
                .contains(effect.sign);
        assertThat(CANDIDATE.run(effect.script.formatted(""), scratch).output())
                .as("the output without %s", effect.setting)
                .doesNotContain(effect.sign);
    }

    /** This also holds a setting that has no effect above to its name. */
    @Test
    void everyNameThatTheReleaseDocumentsAndUsesIsStillUsed() throws IOException {
        Set<String> offered = new TreeSet<>();
        try (Stream<Path> pages = Files.walk(RELEASE.file("docs"))) {
            for (Path page :
                    pages.filter(file -> file.toString().endsWith(".md")).toList()) {
                offered.addAll(namesIn(Files.readString(page)));
            }
        }
        offered.retainAll(namesUsedBy(RELEASE));
        assertThat(offered).isNotEmpty();
        offered.removeAll(namesUsedBy(CANDIDATE));
        assertThat(offered).as("lost settings").isEmpty();
    }

    /** A comment, a message and a constant that no code loads do not count. */
    private static Set<String> namesUsedBy(Build build) throws IOException {
        Set<String> names = new TreeSet<>();
        for (String script : List.of("bin/rondo", "lib/find-jdk.sh")) {
            names.addAll(namesIn(Files.readString(build.installed(script)).replaceAll("(?m)^\\s*(#|echo ).*", "")));
        }
        for (Path file : build.ownJars()) {
            try (ZipFile jar = new ZipFile(file.toFile())) {
                for (ZipEntry entry : jar.stream().toList()) {
                    if (!entry.getName().endsWith(".class")) continue;
                    ClassFile.of().parse(jar.getInputStream(entry).readAllBytes()).methods().stream()
                            .flatMap(SettingsTest::stringsLoadedBy)
                            .filter(NAME.asMatchPredicate())
                            .forEach(names::add);
                }
            }
        }
        return names;
    }

    private static Stream<String> stringsLoadedBy(MethodModel method) {
        return method.code().stream().flatMap(code -> code.elementStream()).mapMulti((element, strings) -> {
            if (element instanceof ConstantInstruction load && load.constantValue() instanceof String text)
                strings.accept(text);
        });
    }

    private static List<String> namesIn(String text) {
        return NAME.matcher(text).results().map(MatchResult::group).toList();
    }
}
