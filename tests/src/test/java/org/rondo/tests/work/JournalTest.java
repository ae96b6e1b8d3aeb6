package org.rondo.tests.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rondo.*;
import org.rondo.work.*;

class JournalTest {
    private static final int HEADER = 20;

    /** With a string of two letters. */
    private static final int RECORD = 18;

    enum Level {
        LOW,
        HIGH
    }

    /** Has each kind of value that the format knows. */
    record Sample(int index, double mean, String name, Level level, Long boxed, List<String> tags, Sample next) {}

    @TempDir
    Path folder;

    private final Set<Integer> ran = ConcurrentHashMap.newKeySet();

    private Path file() {
        return folder.resolve("deep/er/tasks.journal");
    }

    private static Job job(int ranks) {
        return Rondo.threads(ranks).timeout(Duration.ofSeconds(60));
    }

    private List<String> run(Team team, int count) {
        return Tasks.of(team, Codec.string()).journal(file()).map(count, index -> {
            assertThat(ran.add(index)).isTrue();
            return "t" + index;
        });
    }

    private byte[] written() throws IOException {
        job(1).run(team -> run(team, 3));
        return Files.readAllBytes(file());
    }

    private void assertRefused(byte[] bytes, int count, String reason) throws IOException {
        Files.write(file(), bytes);
        ran.clear();
        job(2).run(team -> assertThatThrownBy(() -> run(team, count))
                .isInstanceOf(JournalException.class)
                .hasMessageContainingAll(file().toString(), reason));
        assertThat(ran).isEmpty();
        assertThat(file()).hasBinaryContent(bytes);
    }

    @Test
    void aFileCutAnywhereLosesOnlyItsEnd() throws IOException {
        byte[] whole = written();
        assertThat(whole).hasSize(HEADER + 3 * RECORD);
        for (int length = 0; length <= whole.length; length++) {
            for (int zeros : length < HEADER ? new int[] {0} : new int[] {0, 100}) {
                Files.write(file(), Arrays.copyOf(Arrays.copyOf(whole, length), length + zeros));
                ran.clear();
                assertThat(job(1 + length % 3).call(team -> run(team, 3)).getFirst())
                        .containsExactly("t0", "t1", "t2");
                assertThat(ran).hasSize(3 - Math.max(0, length - HEADER) / RECORD);
                assertThat(file()).hasSize(whole.length);
            }
        }
    }

    @Test
    void aFlippedBitAnywhereIsAnError() throws IOException {
        byte[] whole = written();
        for (int at = 0; at < whole.length; at++) {
            byte[] damaged = whole.clone();
            damaged[at] ^= (byte) (1 << at % 8);
            assertRefused(damaged, 3, at < 8 ? "not a journal" : "damaged at byte");
        }
    }

    @Test
    void otherJournalsAreRefused() throws IOException {
        byte[] whole = written();
        assertRefused(whole, 4, "it is of 3 tasks, but this pool has 4");
        assertRefused(new byte[] {'h', 'i'}, 3, "not a journal");

        byte[] twice = Arrays.copyOf(whole, whole.length + RECORD);
        System.arraycopy(whole, HEADER, twice, whole.length, RECORD);
        assertRefused(twice, 3, "damaged at byte " + whole.length);

        ByteBuffer later = ByteBuffer.wrap(whole).order(ByteOrder.LITTLE_ENDIAN).putInt(8, 2);
        CRC32C checksum = new CRC32C();
        checksum.update(whole, 0, 16);
        later.putInt(16, (int) checksum.getValue());
        assertRefused(whole, 3, "format version 2");
    }

    @Test
    void resultsOfAnotherRecordAreRefused() {
        record Before(long value) {}
        record After(double value) {}
        job(2).run(team -> {
            Tasks.of(team, Codec.record(Before.class)).journal(file()).map(2, Before::new);
            assertThatThrownBy(() -> Tasks.of(team, Codec.record(After.class))
                            .journal(file())
                            .map(2, After::new))
                    .isInstanceOf(JournalException.class)
                    .hasMessageContaining("other components");
        });
    }

    @Test
    void onlyFailedTasksRunAgain() {
        job(3).run(team -> {
            assertThatThrownBy(() -> Tasks.of(team, Codec.string())
                            .journal(file())
                            .map(9, index -> "t" + index / (index % 4 == 0 ? 0 : 1)))
                    .isInstanceOf(TasksFailedException.class);
            run(team, 9);
        });
        assertThat(ran).containsExactlyInAnyOrder(0, 4, 8);
    }

    @Test
    void aJournalServesOnePoolAtATime() {
        job(1).run(team -> Tasks.of(team, Codec.string()).journal(file()).map(1, _ -> {
            assertThatThrownBy(() -> run(team, 1)).hasMessageContaining("another job is using it");
            return "";
        }));
    }

    private static Sample sample(int index) {
        Sample inner = new Sample(-1, Double.NaN, null, null, null, null, null);
        return new Sample(index, index / 4.0, "é" + index, Level.HIGH, 1L << 40, Arrays.asList("a", null), inner);
    }

    /** The kept file has tasks 0, 1 and 3 of 4. */
    @Test
    void version1Opens() throws IOException {
        Path kept = folder.resolve("kept");
        try (InputStream sample = getClass().getResourceAsStream("/tasks-version-1.journal")) {
            Files.copy(sample, kept);
        }
        List<Sample> results = job(2).call(team -> Tasks.of(team, Codec.record(Sample.class))
                        .journal(kept)
                        .map(4, index -> {
                            ran.add(index);
                            return sample(index);
                        }))
                .getFirst();
        assertThat(results).containsExactly(sample(0), sample(1), sample(2), sample(3));
        assertThat(ran).containsExactly(2);
    }

    @Test
    void aResultThatCannotBeDecodedIsNotKept() {
        record Checked(List<String> names) {
            Checked {
                if (names.isEmpty()) throw new IllegalArgumentException("no names");
            }
        }
        job(2).run(team -> {
            Tasks<Checked> pool = Tasks.of(team, Codec.record(Checked.class)).journal(file());
            assertThatThrownBy(() -> pool.map(1, _ -> {
                        Checked spoilt = new Checked(new ArrayList<>(List.of("a")));
                        spoilt.names.clear();
                        return spoilt;
                    }))
                    .isInstanceOf(TasksFailedException.class)
                    .hasMessageContaining("no names");
            assertThat(pool.map(1, _ -> new Checked(List.of("b")))).hasSize(1 - team.rank());
        });
    }

    @Test
    void noRankRunsFarAheadOfASlowHandler() {
        AtomicInteger handled = new AtomicInteger();
        job(2).run(team -> Tasks.of(team, Codec.string())
                .journal(file())
                .forEach(
                        200,
                        index -> {
                            assertThat(index - handled.get()).isLessThan(20);
                            return "";
                        },
                        (_, _) -> {
                            Thread.sleep(1);
                            handled.incrementAndGet();
                        }));
    }
}
