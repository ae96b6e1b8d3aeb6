package org.rondo.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeLimitTest {
    @ParameterizedTest
    @CsvSource({"500ms, 500", "30, 30000", "1.5s, 1500", "10m, 600000", "2h, 7200000"})
    void readsEveryUnit(String text, long millis) {
        assertThat(new TimeLimit().convert(text)).hasMillis(millis);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0s", "-1s", "s", "3 days", "99999999999999999999h"})
    void refusesTheRest(String text) {
        assertThatThrownBy(() -> new TimeLimit().convert(text)).hasMessageContaining("such as 500ms");
    }
}
