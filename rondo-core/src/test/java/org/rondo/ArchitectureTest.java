package org.rondo;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds the core to the layers of {@code docs/architecture.md}. */
class ArchitectureTest {
    private static final String API = "org.rondo";

    /** From the top. A package may use only those of later layers. */
    private static final List<String> LAYERS = List.of(
            "mesh",
            "io work",
            "bridge",
            "",
            "launch",
            "runtime",
            "trace",
            "collective window",
            "matching",
            "supervise",
            "shm mpi simulate",
            "spi",
            "reduce",
            "memory nativelib fault gate codec simd files");

    private static final JavaClasses CORE = new ClassFileImporter().importPath("target/classes");

    private static int layerOf(JavaClass type) {
        String name = type.getPackageName().substring(API.length()).replaceFirst("^\\.", "");
        int layer = IntStream.range(0, LAYERS.size())
                .filter(i -> List.of(LAYERS.get(i).split(" ")).contains(name))
                .findFirst()
                .orElse(-1);
        assertThat(layer).as("the layer of %s", type).isNotNegative();
        return layer;
    }

    @Test
    void dependenciesPointDown() {
        List<String> upward = CORE.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> use.getTargetClass().getPackageName().startsWith(API))
                .filter(use -> !use.getTargetClass()
                        .getPackageName()
                        .equals(use.getOriginClass().getPackageName()))
                .filter(use -> layerOf(use.getTargetClass()) <= layerOf(use.getOriginClass()))
                .map(use -> use.getDescription())
                .toList();
        assertThat(CORE.size()).isGreaterThan(100);
        assertThat(upward).isEmpty();
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("org.(**)").should().beFreeOfCycles().check(CORE);
    }

    @Test
    void onlyLaunchNamesABackEnd() {
        for (String backEnd : List.of(API + ".shm", API + ".mpi")) {
            noClasses()
                    .that()
                    .resideOutsideOfPackages(API + ".launch", backEnd)
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(backEnd)
                    .check(CORE);
        }
    }

    /**
     * Serialization loads the user's classes by name, {@code CallSite} asks where one came from, and {@code Signals}
     * reaches a class of the JDK.
     */
    @Test
    void nothingCrossesALayerByReflection() {
        noClasses()
                .that()
                .resideOutsideOfPackage(API + ".codec")
                .and()
                .doNotHaveSimpleName("CallSite")
                .and()
                .haveNameNotMatching(".*[.]Signals([$]Handling)?")
                .should()
                .callMethod(Class.class, "forName", String.class)
                .orShould()
                .callMethod(Class.class, "forName", String.class, boolean.class, ClassLoader.class)
                .orShould()
                .dependOnClassesThat()
                .areAssignableTo(java.lang.reflect.AccessibleObject.class)
                .check(CORE);
    }

    /** All else in the API's package checks its arguments, or adapts it to the runtime. */
    @Test
    void theApiPackageHoldsTheApi() {
        assertThat(CORE.stream()
                        .filter(type -> type.getPackageName().equals(API)
                                && type.isTopLevelClass()
                                && !type.getSimpleName().equals("package-info")
                                && !type.getModifiers().contains(JavaModifier.PUBLIC))
                        .map(JavaClass::getSimpleName))
                .containsExactlyInAnyOrder("Api", "ChildRank", "FunctionCodec", "WindowChecks");
    }
}
