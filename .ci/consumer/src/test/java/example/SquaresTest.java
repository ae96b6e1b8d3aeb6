package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.rondo.Rondo;

class SquaresTest {
    @Test
    void fourRanksAgree() {
        assertEquals(Boolean.getBoolean("expect.modules"), Rondo.class.getModule().isNamed());
        assertEquals(List.of(14, 14, 14, 14), Rondo.threads(4).call(Squares::sum));
    }

    @Test
    void soDoProcesses() {
        assertEquals(List.of(1, 1), Rondo.processes(2).call(team -> Squares.sum(team)));
    }
}
