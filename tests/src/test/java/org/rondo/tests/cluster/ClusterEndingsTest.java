package org.rondo.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;
import org.rondo.tests.Processes;

/** However a job on MPI ends, it has the right status, at most one report, and leaves no process. */
@Extended
class ClusterEndingsTest {
    enum Ending {
        ALL_THROW("allThrow", 1, "ArithmeticException: out of luck"),
        BESIDE_A_BUSY_RANK("throwsBesideABusyRank", 1, "Failure on rank 1"),
        EXIT_LIKE_A_SIGNAL("exits 137", 137, "Rank 1 called System.exit(137)"),
        HALT("halts 3", 3, "exited with status 3, without leaving its job"),
        HALT_WITH_0("halts 0", 1, "exited with status 0, without leaving its job"),
        ABORT("aborts", 7, "rank 1 called abort(7) at Mishaps.java:"),
        EXIT_IN_A_RUN("exits 0", 1, "Rank 1 called System.exit(0) at Mishaps.java:"),

        EXIT_WITH_A_STATUS("exits 5", 5, "Rank 1 called System.exit(5)"),
        AFTER_JOIN("throwsAfterJoin", 1, "ArithmeticException: out of luck"),
        A_SKIPPED_RUN("skipsARun", 1, "other ranks wait for it in a further run"),
        OTHER_OPERATORS("disagrees", 1, "Mismatch: the ranks disagree about the operator"),
        AN_EXTRA_COLLECTIVE("broadcastsAlone", 1, "rank 1  finished"),
        AN_EXTRA_COLLECTIVE_BEFORE_EXIT("broadcastsAloneAndExits", 1, "rank 1  finished"),
        AN_EXTRA_START("startsAlone", 1, "rank 1  finished"),
        ONE_BLOCKS_AND_ONE_STARTS("mixesForms", 1, "call 2 blocks on rank 0, but rank 1 started it without blocking"),
        EXIT_AFTER_CLOSE("closesAndExits", 6, "Rank 1 called System.exit(6)"),
        AN_EXTRA_COLLECTIVE_OF_A_NEW_TEAM("broadcastsAlone inACopy", 1, "rank 1  finished"),
        ALL_EXIT_ALIKE("exitsAlike", 4, ""),
        NO_CLOSE("neverLeaves", 0, "");

        final String arguments;
        final int status;
        final String report;

        Ending(String arguments, int status, String report) {
            this.arguments = arguments;
            this.status = status;
            this.report = report;
        }
    }

    static Stream<Arguments> endings() {
        return Arrays.stream(Ending.values())
                .flatMap(ending -> MpiLibrary.inTurn(ending).orAll().stream().map(on -> Arguments.of(ending, on)));
    }

    @ParameterizedTest
    @MethodSource("endings")
    void isReportedOnce(Ending ending, MpiLibrary library) {
        String errors = library.job(2, Mishaps.class)
                .with((Object[]) ending.arguments.split(" ", -1))
                .run()
                .exited(ending.status)
                .err();
        if (ending.report.isEmpty()) assertThat(errors).doesNotContain("Rank ", "Failure");
        else assertThat(errors).containsOnlyOnce(ending.report);
    }

    @Test
    void acrossHostsTheMessagesOfACollectiveShowAMismatch() {
        for (MpiLibrary library : MpiLibrary.MPICH_5.orAll()) {
            Command job = library.job(2, Mishaps.class, MpiLibrary.sharedMemory(false));
            assertThat(job.with("disagrees").run().exited(1).err())
                    .containsOnlyOnce("Mismatch: the ranks disagree about the operator");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aStoppedRankIsNoDeadlock(boolean shared) throws InterruptedException {
        try (var job = MpiLibrary.OPEN_MPI_4
                .job(2, Mishaps.class, MpiLibrary.sharedMemory(shared))
                .with("answersLate")
                .start()
                .awaitOutput(".\n")) {
            String pid = job.out().replaceAll("\\D", "");
            Command.signal("STOP", pid);
            try {
                Thread.sleep(3000);
            } finally {
                Command.signal("CONT", pid);
            }
            assertThat(job.await().exited(0).err()).isEmpty();
        }
    }

    @Test
    void aThrowUnderAPlainLaunchIsReportedOnce() {
        for (MpiLibrary library : MpiLibrary.OPEN_MPI_5.orAll()) {
            Command job = library.plainJob(2, Mishaps.class).with("allThrow");
            assertThat(job.run().exited(1).err()).containsOnlyOnce("ArithmeticException: out of luck");
        }
    }

    @Test
    void aSlowStartOfMpiDoesNotUseUpTheTimeLimit() {
        Command job = MpiLibrary.OPEN_MPI_4.plainJob(2, Mishaps.class, "-Drondo.timeout=5000");
        assertThat(job.with("joinsLate", 6000).run().exited(1).err())
                .contains("rank 0  receive(from 1, tag 0)", "rank 1  receive(from 0, tag 0)");
    }

    @Test
    void aKilledRankIsNamed() {
        for (MpiLibrary library : MpiLibrary.MPICH_4.orAll()) {
            try (var job = library.job(2, Mishaps.class).with("hangs").start().awaitOutput(".\n")) {
                List<ProcessHandle> processes = job.handle().descendants().toList();
                long pid = Long.parseLong(job.out().replaceAll("\\D", ""));
                assertThat(processes)
                        .filteredOn(one -> one.pid() == pid)
                        .singleElement()
                        .matches(ProcessHandle::destroyForcibly);
                assertThat(job.await().exited(1).err()).containsPattern("Rank 1 on \\S+ was killed by signal 9");
                awaitEnd(job, processes);
            }
        }
    }

    @Test
    void aKilledCommandLeavesNoProcess() {
        for (MpiLibrary library : MpiLibrary.OPEN_MPI_4.orAll(MpiLibrary.MPICH_4)) {
            try (var job = library.job(2, Mishaps.class).with("hangs").start().awaitOutput(".\n")) {
                List<ProcessHandle> processes = job.handle().descendants().toList();
                List<Path> files =
                        processes.stream().flatMap(Processes::filesWrittenBy).toList();
                job.handle().destroyForcibly();
                awaitEnd(job, processes);
                // The manual says so.
                if (library == MpiLibrary.MPICH_5)
                    files.forEach(file -> file.toFile().delete());
                else assertThat(files).isNotEmpty().noneMatch(Files::exists);
            }
        }
    }

    /** A zombie, which waits for whoever has inherited it, has no command. */
    private static void awaitEnd(Command.Running job, List<ProcessHandle> processes) {
        assertThat(processes).isNotEmpty();
        try {
            job.awaitCondition(
                    "end all its processes",
                    () -> processes.stream()
                            .allMatch(one -> one.info().command().isEmpty()));
        } finally {
            processes.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
