package org.rondo.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What spans do not show. The views' bytes are tested through {@code Span}. */
class MemoryTest {
    @Test
    void onlyContiguousViewsKeepAnAddressOrAnArray() {
        Memory shared = Memory.shared(Arena.ofAuto().allocate(64), 4096);
        assertThat(shared.slice(8, 40).slice(8, 8).address()).isEqualTo(4112);
        assertThat(shared.blocks(0, 2, 8, 16).address()).isEqualTo(Memory.PRIVATE);
        int[] values = new int[8];
        Memory slice = Memory.of(values).slice(12, 8);
        assertThat(slice.array()).isSameAs(values);
        assertThat(slice.arrayOffset()).isEqualTo(12);
        assertThat(slice.address()).isEqualTo(Memory.PRIVATE);
        assertThat(slice.select(new int[] {1, 0}, 4).array()).isNull();
    }

    @Test
    void aReadOnlyViewOverlapsTheArrayThatItHides() {
        long[] values = new long[8];
        Memory open = Memory.of(values);
        Memory readOnly = Memory.of(MemorySegment.ofArray(values).asReadOnly());
        assertThat(Overlap.of(readOnly, open, 0)).isEqualTo(Overlap.SAME);
        assertThat(Overlap.of(open.slice(16, 8), readOnly, 16)).isEqualTo(Overlap.SAME);
        assertThat(Overlap.of(readOnly.slice(0, 16), open.slice(8, 16), 0)).isEqualTo(Overlap.PARTIAL);
        assertThat(Overlap.of(readOnly.slice(0, 16), open.slice(16, 16), 0)).isEqualTo(Overlap.NONE);
        assertThat(Overlap.of(readOnly, Memory.of(new long[8]), 0)).isEqualTo(Overlap.NONE);
        Memory column = readOnly.blocks(0, 4, 8, 16);
        assertThat(Overlap.of(column, open.blocks(0, 4, 8, 16), 0)).isEqualTo(Overlap.SAME);
        assertThat(Overlap.of(column, open.blocks(8, 4, 8, 16), 0)).isEqualTo(Overlap.NONE);
        assertThat(Overlap.of(open.slice(0, 32), column, 0)).isEqualTo(Overlap.PARTIAL);
    }

    @Test
    void viewsInheritLifetimeAndRights() {
        try (Arena arena = Arena.ofConfined()) {
            Memory whole = Memory.of(arena.allocate(64).asReadOnly());
            Memory view = whole.blocks(0, 2, 8, 16).slice(4, 8);
            assertThat(view.isConfined()).isTrue();
            assertThat(view.isReadOnly()).isTrue();
            assertThat(view.scope()).isNotNull().isEqualTo(whole.scope());
            assertThat(view.scope())
                    .isNotEqualTo(Memory.of(Arena.ofAuto().allocate(8)).scope());
        }
    }

    @Test
    void anotherThreadIsRefusedConfinedMemoryThroughEveryView() {
        try (Arena arena = Arena.ofConfined()) {
            Memory whole = Memory.of(arena.allocate(64));
            for (Memory view : new Memory[] {whole, whole.blocks(0, 2, 8, 16)}) {
                view.checkAccess();
                assertThat(CompletableFuture.runAsync(view::checkAccess, Thread.ofPlatform()::start)
                                .handle((_, failure) -> failure)
                                .join())
                        .hasCauseInstanceOf(WrongThreadException.class);
            }
        }
    }

    @Test
    void contiguousCopiesMayOverlap() {
        byte[] bytes = {1, 2, 3, 4, 5};
        Memory memory = Memory.of(bytes);
        Memory.copy(memory, 0, memory, 1, 4);
        assertThat(bytes).containsExactly(1, 1, 2, 3, 4);
    }

    @Test
    void aCopyThatDoesNotFitWritesNothing() {
        byte[] bytes = new byte[8];
        Memory scattered = Memory.of(bytes).blocks(0, 2, 1, 4);
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> Memory.copy(Memory.of(new byte[] {1, 1, 1}), 0, scattered, 0, 3));
        assertThat(bytes).containsOnly(0);
    }

    @Test
    void segmentsOfOneArrayAreComparedByPlace() {
        long[] values = new long[4];
        Memory whole = Memory.of(values);
        Memory second = Memory.of(MemorySegment.ofArray(values).asSlice(8, 8));
        assertThat(Overlap.of(second, whole, 8)).isEqualTo(Overlap.SAME);
        assertThat(Overlap.of(second, whole, 0)).isEqualTo(Overlap.PARTIAL);
        assertThat(Overlap.of(second, whole.slice(16, 16), 0)).isEqualTo(Overlap.NONE);
    }
}
