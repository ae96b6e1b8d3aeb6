package org.rondo.tests.linalg;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.tests.Command;
import org.rondo.tests.Extended;

class LargeFirstTest {
    /** It needs a JVM of its own, because a kernel stays as it was first compiled. */
    @ParameterizedTest
    @ValueSource(ints = {16, 32, 64})
    @Extended
    void kernelsThatBeginWithLargeDataStopAllocating(int vectorBytes) {
        Command job =
                Command.job("threads", 1, LargeFirst.class, "-Drondo.simd=eager", "-XX:MaxVectorSize=" + vectorBytes);
        assertThat(job.run().exited(0).lines()).isEmpty();
    }
}
