package org.rondo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.rondo.memory.Overlap;

/** Checks views of views against a plain model: the list of the places of their bytes in the span they came from. */
class SpanViewTest {
    private static final int BYTES = 192;
    private static final List<DataType> TYPES = List.of(DataType.BYTE, DataType.SHORT, DataType.INT, DataType.LONG);

    private final Random random = new Random(11);

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record View(Span span, int[] places) {
        View keep(Span view, IntStream elements) {
            int size = span.type().byteSize();
            return new View(
                    view,
                    elements.flatMap(i -> Arrays.stream(places, i * size, (i + 1) * size))
                            .toArray());
        }
    }

    @Test
    void viewsReadTheBytesThatTheModelNames() {
        for (int trial = 0; trial < 2000; trial++) {
            Span base = base();
            byte[] bytes = fill(base);
            View view = derive(base);
            int size = view.span.type().byteSize();
            assertThat(view.span.count() * size).isEqualTo(view.span.byteSize()).isEqualTo(view.places.length);
            long[] expected = new long[view.places.length / size];
            for (int at = view.places.length - 1; at >= 0; at--) {
                byte next = bytes[view.places[at]];
                expected[at / size] = at % size == size - 1 ? next : (expected[at / size] << 8) | (next & 0xFF);
            }
            assertThat(view.span.toLongArray()).isEqualTo(expected);
        }
    }

    @Test
    void viewsWriteThoseBytesAndNoOthers() {
        for (int trial = 0; trial < 2000; trial++) {
            Span base = base();
            byte[] expected = fill(base);
            View view = derive(base);
            Span source = base().slice(0, view.places.length).as(view.span.type());
            byte[] written = fill(source);
            if (random.nextBoolean()) view.span.copyFrom(source);
            else for (int i = 0; i < source.count(); i++) view.span.setLong(i, source.getLong(i));
            for (int at = 0; at < written.length; at++) expected[view.places[at]] = written[at];
            assertThat(base.toByteArray()).isEqualTo(expected);
        }
    }

    @Test
    void overlapIsWhatTheModelSays() {
        for (int trial = 0; trial < 4000; trial++) {
            Span base = base();
            View whole = derive(base);
            View part = random.nextBoolean() ? derive(base) : step(whole);
            int offset = random.nextBoolean() ? 0 : random.nextInt(whole.places.length + 1);
            int end = Math.min(offset + part.places.length, whole.places.length);
            Overlap expected = Collections.disjoint(boxed(part.places), boxed(whole.places))
                    ? Overlap.NONE
                    : Arrays.equals(part.places, 0, part.places.length, whole.places, offset, end)
                            ? Overlap.SAME
                            : Overlap.PARTIAL;
            assertThat(Overlap.of(part.span.memory, whole.span.memory, offset)).isEqualTo(expected);
            assertThat(Overlap.of(part.span.memory, base().memory, 0)).isEqualTo(Overlap.NONE);
        }
    }

    @Test
    void everyKindOfArrayHasItsType() {
        List<Span> flat = List.of(
                Span.of(new byte[] {1, 2, 3}),
                Span.of(new short[] {1, 2, 3}),
                Span.of(new char[] {1, 2, 3}),
                Span.of(new int[] {1, 2, 3}),
                Span.of(new long[] {1, 2, 3}),
                Span.of(new float[] {1, 2, 3}),
                Span.of(new double[] {1, 2, 3}));
        List<Span> ragged = List.of(
                Span.of(new byte[][] {{1}, {}, {2, 3}}),
                Span.of(new short[][] {{1}, {}, {2, 3}}),
                Span.of(new char[][] {{1}, {}, {2, 3}}),
                Span.of(new int[][] {{1}, {}, {2, 3}}),
                Span.of(new long[][] {{1}, {}, {2, 3}}),
                Span.of(new float[][] {{1}, {}, {2, 3}}),
                Span.of(new double[][] {{1}, {}, {2, 3}}));
        for (List<Span> spans : List.of(flat, ragged)) {
            assertThat(spans)
                    .extracting(span -> span.type().name())
                    .containsExactly("BYTE", "SHORT", "USHORT", "INT", "LONG", "FLOAT", "DOUBLE");
            for (Span span : spans) assertThat(span.toIntArray()).containsExactly(1, 2, 3);
        }
        assertThat(Span.of(new int[0][]).toIntArray()).isEmpty();
        assertThat(Span.of(new int[3][0]).toIntArray()).isEmpty();
    }

    @Test
    void aSpanKeepsItsRowsAndIndexes() {
        int[][] rows = {{1, 2}, {3}};
        int[] indexes = {2, 2, 0};
        Span chosen = Span.of(rows).select(indexes);
        rows[0][0] = 7;
        rows[1] = new int[] {8};
        indexes[0] = 1;
        assertThat(chosen.toIntArray()).containsExactly(3, 3, 7);
    }

    @Test
    void viewsThatDoNotFitAreRefused() {
        Span span = Span.of(new int[10]);
        assertThatIndexOutOfBoundsException().isThrownBy(() -> span.slice(8, 3));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> span.slice(1, Long.MAX_VALUE));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> span.blocks(1, 3, 2, 4));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> span.blocks(0, 5, 1, 1L << 62));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> span.select(new int[] {10}));
        assertThatIllegalArgumentException().isThrownBy(() -> span.blocks(0, 2, 3, 2));
        assertThatIllegalArgumentException().isThrownBy(() -> span.as(DataType.DOUBLE_COMPLEX));
        assertThatIllegalArgumentException().isThrownBy(() -> span.copyFrom(Span.of(new float[10])));
        assertThatIllegalStateException()
                .isThrownBy(() -> span.blocks(0, 2, 1, 5).segment());
        assertThatNullPointerException().isThrownBy(() -> Span.of(new int[2][])).withMessage("Row 0 is null");
        assertThat(span.blocks(2, 2, 3, 3).segment().byteSize()).isEqualTo(24);
    }

    private Span base() {
        Span span = switch (random.nextInt(5)) {
            case 0 -> Span.of(new long[BYTES / 8]);
            case 1 -> Span.of(new byte[BYTES]);
            case 2 -> Span.of(new int[6][BYTES / 24]);
            case 3 -> Span.of(new byte[][] {{}, new byte[13], new byte[1], {}, new byte[BYTES - 14], {}});
            default -> Span.of(Arena.ofAuto().allocate(BYTES), DataType.INT);
        };
        return span.as(DataType.BYTE);
    }

    private byte[] fill(Span span) {
        byte[] bytes = new byte[(int) span.byteSize()];
        random.nextBytes(bytes);
        span.as(DataType.BYTE).copyFrom(Span.of(bytes));
        return bytes;
    }

    private View derive(Span base) {
        View view = new View(
                base.as(TYPES.get(random.nextInt(4))), IntStream.range(0, BYTES).toArray());
        for (int steps = random.nextInt(5); steps > 0; steps--) view = step(view);
        return view;
    }

    private View step(View view) {
        Span span = view.span;
        int count = (int) span.count();
        int from = random.nextInt(count / 3 + 1);
        int kept = count - from - random.nextInt(count / 3 + 1);
        return switch (random.nextInt(4)) {
            case 0 -> view.keep(span.slice(from, kept), IntStream.range(from, from + kept));
            case 1 -> {
                int length = random.nextInt(1, 5);
                int pitch = length + random.nextInt(3);
                int blocks = (count - from + pitch - length) / pitch;
                yield view.keep(
                        span.blocks(from, blocks, length, pitch),
                        IntStream.range(0, blocks * length).map(i -> from + i / length * pitch + i % length));
            }
            case 2 -> {
                int[] indexes = kept == 0
                        ? new int[0]
                        : random.ints(0, count).distinct().limit(kept).toArray();
                yield view.keep(span.select(indexes), Arrays.stream(indexes));
            }
            default -> {
                DataType type = TYPES.get(random.nextInt(4));
                yield view.places.length % type.byteSize() == 0 ? new View(span.as(type), view.places) : view;
            }
        };
    }

    private static Set<Integer> boxed(int[] places) {
        return Arrays.stream(places).boxed().collect(Collectors.toSet());
    }
}
