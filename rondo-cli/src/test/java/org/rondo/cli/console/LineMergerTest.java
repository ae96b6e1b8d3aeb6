package org.rondo.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LineMergerTest {
    private final LineMerger merger = new LineMerger();
    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
    private final OutputStream first = merger.open(screen, "[0] ");
    private final OutputStream second = merger.open(screen, "[1] ");

    @Test
    void aWholeLineOvertakesAnUnfinishedOne() throws IOException {
        print(first, "one\ntw");
        print(second, "three\n\n");
        print(first, "o\n");
        assertThat(shown()).isEqualTo("[0] one\n[1] three\n[1] \n[0] two\n");
    }

    @Test
    void aPromptAppearsAndKeepsOthersOffItsLine() throws IOException {
        print(first, "Name? ");
        assertThat(shown()).isEmpty();
        tick(LineMerger.TICKS_BEFORE_PROMPT);
        assertThat(shown()).isEqualTo("[0] Name? ");
        print(second, "busy\n");
        tick(LineMerger.TICKS_BEFORE_BREAK - 1);
        print(first, "Ada\n");
        assertThat(shown()).isEqualTo("[0] Name? Ada\n[1] busy\n");
    }

    @Test
    void aLineThatKeepsOthersWaitingIsBroken() throws IOException {
        print(first, "working");
        tick(LineMerger.TICKS_BEFORE_PROMPT);
        print(second, "news\n");
        tick(LineMerger.TICKS_BEFORE_BREAK - 1);
        print(first, ".");
        tick(1);
        print(first, "done\n");
        assertThat(shown()).isEqualTo("[0] working.\n[1] news\n[0] done\n");
    }

    @Test
    void lastLinesNeedNoNewline() throws IOException {
        print(first, "a");
        print(second, "b");
        first.close();
        second.close();
        assertThat(shown()).isEqualTo("[0] a\n[1] b");
    }

    @Test
    void aHugeLineStreamsOutWhole() throws IOException {
        String piece = "x".repeat(LineMerger.MAX_PENDING_BYTES);
        print(first, piece);
        assertThat(screen.size()).isGreaterThan(piece.length());
        print(second, "b\n");
        for (int i = 0; i < 3; i++) {
            tick(LineMerger.TICKS_BEFORE_BREAK - 1);
            print(first, piece);
        }
        print(first, "\n");
        assertThat(shown().replace(piece, "X")).isEqualTo("[0] XXXX\n[1] b\n");
    }

    @Test
    void oneUntaggedSourcePassesUnchanged() throws IOException {
        Random random = new Random(1);
        byte[] bytes = new byte[100_000];
        random.nextBytes(bytes);
        try (OutputStream only = merger.open(screen, "")) {
            for (int i = 0; i < bytes.length; i += 100) {
                only.write(bytes, i, 100);
                tick(random.nextInt(60));
            }
        }
        assertThat(screen.toByteArray()).isEqualTo(bytes);
    }

    @Test
    void randomPiecesComeOutAsEachSourcesLines() throws IOException {
        Random random = new Random(2);
        List<String> lines =
                IntStream.range(0, 2000).mapToObj(i -> i + "x".repeat(i % 50)).toList();
        byte[] text = (String.join("\n", lines) + "\n").getBytes(UTF_8);
        int[] done = new int[2];
        while (done[0] + done[1] < 2 * text.length) {
            int source = random.nextInt(2);
            int count = Math.min(random.nextInt(80), text.length - done[source]);
            (source == 0 ? first : second).write(text, done[source], count);
            done[source] += count;
            tick(random.nextInt(2));
        }
        for (String tag : List.of("[0] ", "[1] ")) {
            assertThat(shown().lines().filter(line -> line.startsWith(tag)).map(line -> line.substring(4)))
                    .isEqualTo(lines);
        }
    }

    private void tick(int times) throws IOException {
        for (int i = 0; i < times; i++) merger.tick();
    }

    private static void print(OutputStream source, String text) throws IOException {
        source.write(text.getBytes(UTF_8));
    }

    private String shown() {
        return screen.toString(UTF_8);
    }
}
