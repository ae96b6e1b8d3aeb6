package org.rondo.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class VectorSurveyTest {
    private static final String SKYLAKE = "flags\t\t: fma avx avx2 avx512f avx512dq\n";
    private static final String ZEN_3 = "flags\t\t: fma avx avx2 sha_ni\n";

    @Test
    void namesTheOptionForWideVectorsThatTheJvmLeavesOff() {
        Finding finding = VectorSurvey.judge(256, true, 2, SKYLAKE);
        assertThat(finding.facts()).containsExactly("256 bits, with fused multiply-add, though the CPU has 512");
        assertThat(finding.fix()).contains("-J-XX:UseAVX=3");
    }

    @Test
    void hasNoAdviceWhenTheJvmUsesAllThatTheCpuHas() {
        assertThat(VectorSurvey.judge(512, true, 3, SKYLAKE).fix()).isEmpty();
        assertThat(VectorSurvey.judge(256, true, 2, ZEN_3).fix()).isEmpty();
        assertThat(VectorSurvey.judge(128, true, 0, "").fix()).isEmpty();
    }

    @Test
    void asksForAFullJdkWhenThereAreNoVectors() {
        assertThat(VectorSurvey.judge(0, false, 0, SKYLAKE).fix()).contains("RONDO_JAVA_HOME");
    }
}
