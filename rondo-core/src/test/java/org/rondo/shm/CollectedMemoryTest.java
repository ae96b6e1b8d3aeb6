package org.rondo.shm;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.rondo.memory.Memory;

@Timeout(30)
class CollectedMemoryTest {
    private static final int PAGE = 4096;

    private static CollectedMemory ofPages(int pages) {
        MemorySegment file = Arena.ofAuto().allocate((pages + 1L) * PAGE, PAGE);
        return new CollectedMemory(
                file,
                PAGE,
                (long) pages * PAGE,
                (start, bytes) -> file.asSlice(start, bytes).fill((byte) 0));
    }

    private static MemorySegment awaitRoom(CollectedMemory memory, long bytes) {
        while (true) {
            MemorySegment taken = memory.apply(bytes);
            if (taken != null) return taken;
            System.gc();
        }
    }

    @Test
    void garbageComesBackZeroedButNothingThatAViewStillReaches() {
        CollectedMemory memory = ofPages(2);
        IntBuffer view =
                memory.apply(PAGE).asByteBuffer().asIntBuffer().put(9, 7).slice(9, 1);
        memory.apply(PAGE).fill((byte) 1);
        for (int round = 0; round < 3; round++) {
            assertThat(awaitRoom(memory, PAGE).toArray(JAVA_BYTE)).containsOnly(0);
            assertThat(view.get(0)).isEqualTo(7);
        }
        assertThat(memory.addressOf(Memory.of(MemorySegment.ofBuffer(view)))).isEqualTo(PAGE + 9 * Integer.BYTES);
    }

    @Test
    void peersReachNoOtherMemory() {
        CollectedMemory memory = ofPages(1);
        assertThat(memory.addressOf(Memory.of(new int[4]))).isEqualTo(Memory.PRIVATE);
        assertThat(memory.addressOf(Memory.of(Arena.ofAuto().allocate(8)))).isEqualTo(Memory.PRIVATE);
    }

    @Test
    void smallBuffersDoNotKeepALargeOneOut() {
        CollectedMemory memory = ofPages(1024);
        List<MemorySegment> small = Stream.generate(() -> memory.apply(1))
                .takeWhile(Objects::nonNull)
                .toList();
        assertThat(memory.apply(PAGE)).isNotNull();
        assertThat(small).hasSize(4096);
    }
}
