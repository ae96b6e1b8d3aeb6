package org.rondo.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;
import org.rondo.tests.command.ConsoleScenes;

/** Systems that cannot be installed here, imitated with what can. */
@Extended
class StandInsTest {
    private static final String MPICH = "/usr/lib/x86_64-linux-gnu/libmpich.so.12";

    @TempDir
    Path folder;

    private Path program(String name, String script) throws IOException {
        Path file = Files.writeString(folder.resolve(name), "#!/bin/sh\n" + script + "\n");
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    private static void assertRuns(Command job) {
        assertThat(job.with("echoes").run().succeeded().lines())
                .containsExactlyInAnyOrder("0 of 2 [echoes]", "1 of 2 [echoes]");
    }

    @Test
    void theSetprivOfRhel8DoesNoHarm() throws IOException {
        program("setpriv", "echo \"setpriv: unrecognized option '$1'\" >&2; exit 1");
        assertRuns(MpiLibrary.MPICH_4.job(2, Mishaps.class).environment("PATH", folder + ":" + System.getenv("PATH")));
    }

    @Test
    void busyBoxHasAllTheToolsThatAJobNeeds() {
        Command.requireProgram("busybox");
        Command.of("busybox", "--install", "-s", folder).run().succeeded();
        Command job =
                MpiLibrary.MPICH_4.job(2, Mishaps.class).environment("PATH", folder + ":" + System.getenv("PATH"));
        assertRuns(job.inShell("exec busybox sh \"$@\""));
    }

    /** Like MVAPICH2, this library grants threads only while its affinity is off. */
    @Test
    void mvapich2GrantsThreadsOrSaysWhyNot() throws IOException {
        Files.writeString(folder.resolve("mvapich2.c"), """
                #include <stdlib.h>
                #include <string.h>
                int PMPI_Init_thread(int *, char ***, int, int *);
                int MPI_Get_library_version(char *text, int *length) {
                    *length = strlen(strcpy(text, "MVAPICH2 Version      :\\t2.3.7\\n"));
                    return 0;
                }
                int MPI_Init_thread(int *count, char ***words, int required, int *provided) {
                    const char *affinity = getenv("MV2_ENABLE_AFFINITY");
                    return PMPI_Init_thread(count, words, affinity && !strcmp(affinity, "0") ? required : 0, provided);
                }
                """);
        Command.requireProgram("gcc");
        Command.of("gcc", "-shared", "-fPIC", "mvapich2.c", MPICH, "-o", "libmpi.so.12")
                .directory(folder)
                .run()
                .succeeded();
        String library = "-Drondo.mpi.library=" + folder.resolve("libmpi.so.12");
        assertRuns(MpiLibrary.MPICH_4.job(2, Mishaps.class, library));
        Command pinned = MpiLibrary.MPICH_4.job(2, Mishaps.class, library).environment("MV2_ENABLE_AFFINITY", 1);
        assertThat(pinned.with("echoes").run().exited(1).err())
                .containsOnlyOnce("grants only MPI_THREAD_SINGLE")
                .contains("Set MV2_ENABLE_AFFINITY=0");
    }

    /** A launcher that is none of the known ones, and a library that only the module's variable leads to. */
    @Test
    void crayMpichIsFoundByItsModule() throws IOException {
        Path library =
                Files.createDirectories(folder.resolve("ofi/gnu/9.1/lib")).resolve("libmpi_gnu_91.so.12");
        Files.createSymbolicLink(library, Path.of(MPICH));
        Path launcher = program(
                "aprun",
                "[ \"$1\" = -n ] || exit 0; ranks=$2; shift 2; exec " + MpiLibrary.MPICH_4.launcher()
                        + " -n $ranks sh -c 'unset MPI_LOCALNRANKS; exec \"$@\"' sh \"$@\"");
        Command doctor = Command.rondo("doctor", "--on", "mpi", "--mpiexec", launcher)
                .environment("UCX_NET_DEVICES", "lo")
                .environment("CRAY_MPICH_DIR", folder.resolve("ofi/gnu/9.1"));
        assertThat(doctor.run().out()).contains(" in " + library);
    }

    @Test
    void aWrapperWithAPreloadedLibraryIsNoRank() throws IOException {
        Path wrapper = program("wrapper", "\"$@\" && true");
        Command job = Command.of(
                        MpiLibrary.MPICH_4.launcher(),
                        "-n",
                        2,
                        "env",
                        "LD_PRELOAD=" + MPICH,
                        "UCX_ERROR_SIGNALS=",
                        "UCX_DEBUG_SIGNO=0",
                        wrapper,
                        Path.of(System.getProperty("java.home"), "bin/java"))
                .with(
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Mishaps.class.getName());
        assertRuns(MpiLibrary.MPICH_4.onThisMachine(job));
    }

    @Test
    void aSitesOwnListOfVariablesStillWorks() {
        String odd = "a 'b' \"$(c)\" `d` \\";
        Command job = MpiLibrary.OPEN_MPI_4
                .job(1, ConsoleScenes.class)
                .environment("OMPI_MCA_mca_base_env_list", "SITE=1")
                .environment("java", odd);
        assertThat(job.with("variable", "java").run().succeeded().lines()).containsExactly("0 " + odd);
    }

    @Test
    void aLauncherWithoutALibraryBorrowsNoOther() throws IOException {
        Path bin = Files.createDirectory(folder.resolve("bin"));
        Files.copy(MpiLibrary.MPICH_4.launcher().toRealPath(), bin.resolve("mpiexec"));
        Files.copy(Path.of("/usr/bin/hydra_pmi_proxy"), bin.resolve("hydra_pmi_proxy"));
        Command job = Command.rondo(
                "run", "-n", 2, "--on", "mpi", "--mpiexec", bin.resolve("mpiexec"), "examples/Hello.java");
        assertThat(job.run().exited(1).err())
                .containsOnlyOnce("can load no MPI library")
                .contains(folder.resolve("lib").toString(), "RONDO_MPI_LIBRARY");
    }
}
