package org.rondo.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;
import org.rondo.tests.cluster.MpiLibrary;

@Extended
@ParameterizedClass
@MethodSource("libraries")
class ClusterConsoleTest extends ConsoleContract {
    @Parameter
    MpiLibrary library;

    static List<MpiLibrary> libraries() {
        return MpiLibrary.OPEN_MPI_4.orAll(MpiLibrary.MPICH_4);
    }

    @Override
    Command job(int ranks, String scene, Object... options) {
        return library.job(ranks, ConsoleScenes.class, options).with(scene);
    }

    @Override
    int jvms(int ranks) {
        return ranks;
    }

    @Test
    void inputThatComesAfterRankZeroHasEndedDoesNoHarm(@TempDir Path folder) throws IOException {
        Path cue = folder.resolve("cue");
        try (Command.Running job = job(2, "outlast")
                .environment("CUE", cue)
                .inShell("{ until [ -e \"$CUE\" ]; do sleep 0.02; done; echo late; } | \"$@\"")
                .start()) {
            job.awaitOutput("alone");
            Files.createFile(cue);
            assertThat(job.await().succeeded().lines()).containsExactly("alone", "done");
        }
    }
}
