package release;

import static org.assertj.core.api.Assertions.assertThat;
import static release.Build.CANDIDATE;
import static release.Build.RELEASE;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.config.Options;
import japicmp.model.AccessModifier;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.output.OutputFilter;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Exports;
import java.lang.module.ModuleDescriptor.Requires;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javassist.CtClass;
import javassist.NotFoundException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A program that compiled or linked against one of the release's jars still does. */
class ApiTest {
    static Stream<String> jars() {
        return RELEASE.ownJars().stream().map(jar -> "lib/" + jar.getFileName());
    }

    @ParameterizedTest
    @MethodSource("jars")
    void theModuleIsKept(String jar) {
        assertThat(CANDIDATE.installed(jar)).exists();
        ModuleDescriptor released = descriptor(RELEASE.installed(jar));
        ModuleDescriptor current = descriptor(CANDIDATE.installed(jar));
        assertThat(current.name()).as("the module name of %s", jar).isEqualTo(released.name());
        assertThat(exports(current)).as("the exports of %s", jar).containsAll(exports(released));
        assertThat(implied(current)).as("what %s requires transitively", jar).containsAll(implied(released));
    }

    @ParameterizedTest
    @MethodSource("jars")
    void theExportedTypesAreKept(String jar) throws NotFoundException {
        List<String> exports = exports(descriptor(RELEASE.installed(jar)));
        List<String> packagesSeen = new ArrayList<>();
        List<String> losses = new ArrayList<>();
        for (JApiClass type : compare(jar)) {
            CtClass released = type.getOldClass().orElse(null);
            if (released == null || !Members.isVisible(released) || !exports.contains(released.getPackageName()))
                continue;
            packagesSeen.add(released.getPackageName());
            losses.addAll(incompatibilities(type));
            if (type.getNewClass().isEmpty()) continue;
            Members.lost(released, type.getNewClass().get())
                    .forEach(member -> losses.add(released.getName() + " no longer has " + member));
        }
        assertThat(packagesSeen).as("the packages that were compared").containsAll(exports);
        assertThat(losses).as("losses of %s", jar).isEmpty();
    }

    private static ModuleDescriptor descriptor(Path jar) {
        return ModuleFinder.of(jar).findAll().iterator().next().descriptor();
    }

    private static List<String> exports(ModuleDescriptor module) {
        return module.exports().stream()
                .filter(export -> !export.isQualified())
                .map(Exports::source)
                .toList();
    }

    private static List<String> implied(ModuleDescriptor module) {
        return module.requires().stream()
                .filter(other -> other.modifiers().contains(Requires.Modifier.TRANSITIVE))
                .map(Requires::name)
                .toList();
    }

    private static List<JApiClass> compare(String jar) {
        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        options.setAccessModifier(AccessModifier.PROTECTED);
        options.setClassPathMode(JarArchiveComparatorOptions.ClassPathMode.TWO_SEPARATE_CLASSPATHS);
        options.setOldClassPath(RELEASE.jars().stream().map(Path::toString).toList());
        options.setNewClassPath(CANDIDATE.jars().stream().map(Path::toString).toList());
        options.setNoAnnotations(true);
        return new JarArchiveComparator(options)
                .compare(
                        new JApiCmpArchive(RELEASE.installed(jar).toFile(), "release"),
                        new JApiCmpArchive(CANDIDATE.installed(jar).toFile(), "candidate"));
    }

    private static List<String> incompatibilities(JApiClass type) {
        // japicmp also reports members that no other package could use, and leaves it to its printer to hide them.
        Options visible = Options.newDefault();
        visible.setAccessModifier(AccessModifier.PROTECTED);
        new OutputFilter(visible).filter(new ArrayList<>(List.of(type)));
        List<String> found = new ArrayList<>();
        String name = type.getFullyQualifiedName();
        note(found, name, type);
        note(found, name + ", its superclass", type.getSuperclass());
        type.getInterfaces().forEach(one -> note(found, name + " as " + one.getFullyQualifiedName(), one));
        type.getFields().forEach(field -> note(found, name + "." + field.getName(), field));
        for (var constructor : type.getConstructors()) {
            note(
                    found,
                    constructor
                            .getOldConstructor()
                            .or(constructor::getNewConstructor)
                            .orElseThrow()
                            .getLongName(),
                    constructor);
        }
        for (var method : type.getMethods()) {
            note(
                    found,
                    method.getOldMethod().or(method::getNewMethod).orElseThrow().getLongName(),
                    method);
        }
        // japicmp also judges parts that are not named above, such as type arguments.
        if (found.isEmpty() && !(type.isBinaryCompatible() && type.isSourceCompatible()))
            found.add(name + " has changed");
        return found;
    }

    private static void note(List<String> found, String name, JApiCompatibility part) {
        part.getCompatibilityChanges().stream()
                .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
                .forEach(change -> found.add(name + ": " + change.getType()));
    }
}
