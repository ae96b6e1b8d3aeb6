package org.rondo.mpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.rondo.memory.Memory;

class HeaderCacheTest {
    private static final int RANKS = 3;

    private final HeaderCache atSender = new HeaderCache(RANKS);
    private final HeaderCache atReceiver = new HeaderCache(RANKS);
    private final Packet sent = new Packet();
    private final Packet received = new Packet();
    private int coded;

    @Test
    void aRepeatedNumberTakesTwoBytesMoreThanItself() {
        byte[] number = {1, 2, 3, 4, 5, 6, 7, 8};
        assertThat(carry(1, 4, 100, 5, number)).isEqualTo(24);
        assertThat(carry(1, 4, 100, 5, number)).isEqualTo(10);
        assertThat(carry(1, 4, 101, 5, number)).isEqualTo(10);
        assertThat(carry(2, 4, 101, 5, number)).isEqualTo(24);
    }

    @Test
    void everyMessageArrivesWithItsOwnEnvelope() {
        var random = new SplittableRandom(1);
        int[] tags = {0, 1, 2046, 2047, 2048, 4094, 4095, 4096, Integer.MAX_VALUE - 1, Integer.MAX_VALUE};
        int[] sizes = {0, 8, HeaderCache.MAX_PAYLOAD_BYTES, HeaderCache.MAX_PAYLOAD_BYTES + 1};
        int shortened = 0;
        for (int i = 0; i < 20_000; i++) {
            byte[] data = new byte[sizes[random.nextInt(sizes.length)]];
            random.nextBytes(data);
            int tag = tags[random.nextInt(tags.length)];
            int bytes = carry(random.nextInt(RANKS), random.nextInt(3), tag, -random.nextInt(2), data);
            if (bytes == data.length + 2) shortened++;
        }
        assertThat(shortened).isGreaterThan(1000);
    }

    /** Checks what arrives, in either way of reading a code, and returns how many bytes travelled. */
    private int carry(int peer, int context, int tag, int type, byte[] data) {
        short code = atSender.note(peer, context, tag, type, data.length);
        sent.setMessage(code, context, tag, type, Memory.of(data), 0, data.length);
        Memory.copy(sent.memory, 0, received.memory, 0, sent.bytes());
        assertThat(atReceiver.predict(peer, context, tag, type, data.length)).isEqualTo(code);
        if (code != HeaderCache.NONE && ++coded % 2 == 0) {
            byte[] foreseen = new byte[data.length];
            assertThat(received.copyIfCoded((short) (code ^ 1), Memory.of(foreseen), data.length))
                    .isFalse();
            assertThat(received.copyIfCoded(code, Memory.of(foreseen), data.length))
                    .isTrue();
            assertThat(foreseen).isEqualTo(data);
            atReceiver.confirm(peer, code, tag);
            return sent.bytes();
        }
        received.open(peer, atReceiver);
        assertThat(received.isMessage(context, tag, type, data.length)).isTrue();
        byte[] arrived = new byte[received.payloadBytes()];
        received.copyPayloadTo(Memory.of(arrived));
        assertThat(arrived).isEqualTo(data);
        return sent.bytes();
    }
}
