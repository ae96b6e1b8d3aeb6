package org.rondo.trace;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.rondo.trace.Clock.Reading;

class ClockTest {
    @Test
    void anAnswerWithinTheRoundTripNeedsNoCorrection() {
        Reading reading = Reading.of(1000, 1010, 1200);
        assertThat(new Clock(reading, reading).toJob(5000)).isEqualTo(5000);
    }

    @Test
    void anotherClockIsTakenToAnswerHalfway() {
        Reading behind = Reading.of(1000, -70_000, 1200);
        assertThat(new Clock(behind, behind).toJob(-69_000)).isEqualTo(2100);
    }

    @Test
    void driftIsSpreadOverTheJob() {
        Clock fast = new Clock(Reading.of(-10, 500, 10), Reading.of(999_990, 1_000_600, 1_000_010));
        assertThat(fast.toJob(500)).isZero();
        assertThat(fast.toJob(500_550)).isEqualTo(500_000);
        assertThat(fast.toJob(1_000_600)).isEqualTo(1_000_000);
    }
}
