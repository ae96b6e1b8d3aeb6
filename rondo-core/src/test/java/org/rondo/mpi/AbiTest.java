package org.rondo.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rondo.mpi.Abi.Constant;

/** Has a C compiler compare the tables with each installed {@code mpi.h}. */
class AbiTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "/usr/bin/mpicc.openmpi, OPEN_MPI",
        "/usr/bin/mpicc.mpich, MPICH",
        "openmpi5/bin/mpicc, OPEN_MPI",
        "mpich5/bin/mpicc, MPICH",
        "mpich5/bin/mpicc_abi, STANDARD"
    })
    void agreesWithTheHeader(String wrapper, Abi abi) throws IOException, InterruptedException {
        Path compiler = Path.of(System.getenv().getOrDefault("RONDO_TEST_MPI", "/opt/rondo-mpi"))
                .resolve(wrapper);
        assumeTrue(Files.exists(compiler) || System.getenv("CI") != null, compiler + " is not installed");

        List<String> claims = claims(abi);
        List<String> source = new ArrayList<>();
        for (String header : List.of("mpi", "stddef", "stdint", "stdio")) source.add("#include <" + header + ".h>");
        source.add("int main(void) {");
        for (String claim : claims) source.add("if (" + claim + ") puts(\"" + claim + "\");");
        source.add("}");
        Files.write(folder.resolve("claims.c"), source);
        outputOf(compiler.toString(), "claims.c", "-o", "claims", "-Wl,-rpath," + compiler.resolveSibling("../lib"));
        assertThat(outputOf(folder.resolve("claims").toString())).containsExactlyElementsOf(claims);
    }

    private static List<String> claims(Abi abi) {
        List<String> claims = new ArrayList<>();
        for (Constant constant : Constant.values()) {
            StringBuilder symbol = new StringBuilder();
            long value = abi.valueOf(constant, name -> {
                symbol.append("&").append(name);
                return Optional.of(MemorySegment.NULL);
            });
            claims.add("(intptr_t) MPI_" + constant + " == (intptr_t) " + (symbol.isEmpty() ? value : symbol));
        }
        for (String handle : List.of("Comm", "Datatype", "Errhandler", "Info", "Op", "Request")) {
            claims.add("sizeof(MPI_" + handle + ") == " + abi.handleBytes);
        }
        claims.add("sizeof(MPI_Status) == " + abi.statusBytes);
        claims.add("offsetof(MPI_Status, MPI_SOURCE) == " + abi.sourceOffset);
        claims.add("MPI_MAX_LIBRARY_VERSION_STRING <= " + Abi.MAX_TEXT_BYTES);
        claims.add("MPI_MAX_ERROR_STRING <= " + Abi.MAX_TEXT_BYTES);
        claims.add("MPI_SUCCESS == 0");
        return claims;
    }

    private List<String> outputOf(String... command) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        // conda-forge's wrappers would call conda-forge's compiler.
        builder.environment().put("OMPI_CC", "gcc");
        builder.environment().put("MPICH_CC", "gcc");
        Process process = builder.redirectErrorStream(true).start();
        List<String> lines = process.inputReader().lines().toList();
        assertThat(process.waitFor()).as("the status after %s", lines).isZero();
        return lines;
    }
}
