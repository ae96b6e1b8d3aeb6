package org.rondo.shm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.memory.Memory;
import org.rondo.memory.NativeSpans;

@Timeout(60)
class RingTest {
    private static final int LAPS = 8;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 7, 16, 17})
    void payloadsArriveWholeLapAfterLapOfAFullRing(int ranks) {
        try (ThreadMemory memory = new ThreadMemory(ranks, 0, new NativeSpans(), true)) {
            Ring.Writer writer = new Ring.Writer(new PayloadBuffers(memory.viewOf(0)));
            Ring.Reader reader = new Ring.Reader(memory.viewOf(ranks - 1), writer.address());
            Random random = new Random(ranks);
            ArrayDeque<byte[]> unread = new ArrayDeque<>();
            for (long sent = 0; sent < (long) LAPS * Ring.dataBytes(ranks); ) {
                int limit = (Ring.dataBytes(ranks) / 4) >> random.nextInt(16);
                byte[] payload = new byte[random.nextInt(limit + 1)];
                random.nextBytes(payload);
                while (!writer.tryWrite(0, 0, 0, 0, Memory.of(payload), 0, payload.length)) {
                    assertNextIs(reader, unread.removeFirst());
                }
                unread.add(payload);
                sent += payload.length;
            }
            unread.forEach(payload -> assertNextIs(reader, payload));
            assertThat(reader.hasRecord()).isFalse();
        }
    }

    @Test
    void theBuffersFromOneRankTakeAtMostFourMebibytes() {
        for (int ranks = 1; ranks <= 128; ranks++) {
            assertThat((ranks - 1L) * Ring.dataBytes(ranks))
                    .as("%d ranks", ranks)
                    .isLessThanOrEqualTo(4 << 20);
        }
    }

    @Test
    void ringsShareTheirBuffersWithoutLosingAByte() {
        int ranks = 200;
        try (ThreadMemory memory = new ThreadMemory(ranks, 0, new NativeSpans(), true)) {
            record Pair(Ring.Writer writer, Ring.Reader reader, ArrayDeque<byte[]> unread) {}
            PayloadBuffers buffers = new PayloadBuffers(memory.viewOf(0), () -> 0);
            List<Pair> pairs = new ArrayList<>();
            for (int peer = 1; peer < ranks; peer++) {
                Ring.Writer writer = new Ring.Writer(buffers);
                pairs.add(new Pair(writer, new Ring.Reader(memory.viewOf(peer), writer.address()), new ArrayDeque<>()));
            }
            Random random = new Random(1);
            int refusedWhileEmpty = 0;
            for (int step = 0; step < 50_000; step++) {
                Pair pair = pairs.get(random.nextInt(pairs.size()));
                byte[] payload = new byte[random.nextInt(8192)];
                random.nextBytes(payload);
                if (random.nextInt(5) < 2) {
                    if (!pair.unread.isEmpty()) assertNextIs(pair.reader, pair.unread.removeFirst());
                } else if (pair.writer.tryWrite(0, 0, 0, 0, Memory.of(payload), 0, payload.length)) {
                    pair.unread.add(payload);
                } else if (pair.unread.isEmpty()) {
                    refusedWhileEmpty++;
                    assertThat(pairs.stream()
                                    .filter(other -> !other.unread.isEmpty())
                                    .count())
                            .isGreaterThanOrEqualTo(Ring.buffers(ranks));
                }
            }
            assertThat(refusedWhileEmpty)
                    .as("times that all buffers were in use")
                    .isPositive();
        }
    }

    private static void assertNextIs(Ring.Reader reader, byte[] expected) {
        assertThat(reader.hasRecord()).isTrue();
        byte[] received = new byte[reader.number()];
        reader.copyPayload(Memory.of(received), received.length);
        reader.advance(received.length);
        assertThat(Arrays.mismatch(received, expected)).isEqualTo(-1);
    }
}
