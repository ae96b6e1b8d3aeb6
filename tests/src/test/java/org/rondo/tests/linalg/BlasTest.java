package org.rondo.tests.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;

class BlasTest {
    private static Command product(Object choice) {
        return Command.job("threads", 3, LargeProduct.class, "-Drondo.blas=" + choice);
    }

    private static void assumeInstalled(String library) {
        String present = "PATH=$PATH:/sbin; ldconfig -p | grep -F /$0";
        assumeTrue(
                System.getenv("CI") != null
                        || Command.of("sh", "-c", present, library).run().status() == 0,
                library + " is not installed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"libopenblas.so.0", "libopenblas64.so.0", "libblis.so.4"})
    void aNamedLibraryMultipliesForSeveralRanksAtOnce(String library) {
        assumeInstalled(library);
        assertThat(product(library).run().succeeded().out()).contains("/" + library.split("\\.", 2)[0]);
    }

    @Test
    void anInstalledLibraryIsFoundUnlessItIsTurnedOff() {
        assumeInstalled("libopenblas.so.0");
        assertThat(product("auto").run().succeeded().out()).contains("/libopenblas");
        assertThat(product("off").run().succeeded().out()).doesNotContain("libopenblas");
        assertThat(Command.rondo("doctor").run().out())
                .containsPattern("BLAS .*OpenBLAS|BLAS .*BLIS|BLAS .*Math Kernel");
    }

    @ParameterizedTest
    @CsvSource({"/no/such/libblas.so, cannot be loaded", "libm.so.6, has no dgemm_"})
    void aNamedLibraryThatCannotServeIsAnError(String library, String cause) {
        assertThat(product(library).run().exited(1).err())
                .contains("-Drondo.blas names " + library + ", which " + cause);
    }

    @Test
    void aLibraryThatGivesWrongNumbersIsNotUsed(@TempDir Path folder) throws IOException {
        Command.requireProgram("gcc");
        Path source = Files.writeString(folder.resolve("idle.c"), "void dgemm_(void) {} void sgemm_(void) {}");
        Path library = folder.resolve("libopenblas.so.0");
        Command.of("gcc", "-shared", "-fPIC", source, "-o", library).run().succeeded();
        assertThat(product(library).run().exited(1).err()).contains("gets a small product wrong");
        assertThat(product("auto")
                        .environment("LD_LIBRARY_PATH", folder)
                        .run()
                        .exited(0)
                        .err())
                .contains("libopenblas.so.0 gets a small product wrong, so Rondo does not use it");
    }

    private static Command factors(Object choice) {
        return Command.job("threads", 2, LargeFactors.class, "-Drondo.lapack=" + choice);
    }

    @Extended
    @ParameterizedTest
    @CsvSource({"auto, /libopenblas", "libopenblas64.so.0, /libopenblas64", "liblapack.so.3, /liblapack"})
    void factorizationsGoToLapack(String choice, String mapped) {
        assumeInstalled(choice.equals("auto") ? "libopenblas.so.0" : choice);
        assertThat(factors(choice).run().succeeded().out()).contains(mapped);
    }

    @Extended
    @Test
    void orElseToEjml() {
        assertThat(factors("off").run().succeeded().out()).doesNotContain("libopenblas", "liblapack");
        assertThat(factors("libm.so.6").run().exited(1).err())
                .contains("-Drondo.lapack names libm.so.6, which has no dgetrf_");
    }
}
