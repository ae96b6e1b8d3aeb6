package org.rondo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"ArrayRecordComponent", "UnusedVariable"})
class RecordCodecTest {
    private enum Sign {
        PLUS {},
        MINUS
    }

    private record Primitives(boolean z, byte b, short s, char c, int i, long l, float f, double d) {}

    private record Boxes(Boolean z, Byte b, Short s, Character c, Integer i, Long l, Float f, Double d) {}

    private record Rows(boolean[] z, byte[] b, short[] s, char[] c, int[] i, long[][] l, float[] f, double[] d) {}

    private record Pair<A, B>(A first, B[] second) {}

    private record Empty() {}

    private record Tree(String name, List<? extends Tree> children) {}

    private record All(
            Primitives primitives, Boxes boxes, Rows rows, Pair<Sign, List<DayOfWeek>> pair, Empty empty, Tree tree) {}

    private static final Codec<All> ALL = Codec.record(All.class);

    @SuppressWarnings({"unchecked", "rawtypes"})
    private static All full() {
        return new All(
                new Primitives(
                        true,
                        (byte) -1,
                        (short) -2,
                        '\uFFFE',
                        Integer.MIN_VALUE + 3,
                        Long.MIN_VALUE + 0x80,
                        -0f,
                        Math.PI),
                new Boxes(false, (byte) -1, (short) -300, 'é', -3, -4L, 1.5f, -2.5),
                new Rows(
                        new boolean[] {true, false},
                        new byte[300],
                        new short[] {-1, 2},
                        new char[] {'a'},
                        new int[0],
                        new long[][] {{1, -2}, null},
                        new float[] {1},
                        new double[] {-0.0, 1e300}),
                new Pair<>(Sign.PLUS, new List[] {Arrays.asList(DayOfWeek.SUNDAY, null)}),
                new Empty(),
                new Tree("\uD83C\uDF33 \uFFFD", List.of(new Tree("", List.of()), new Tree(null, null))));
    }

    @Test
    void everyKindOfComponentComesBack() {
        All nulls = new All(null, new Boxes(null, null, null, null, null, null, null, null), null, null, null, null);
        for (All value : List.of(full(), nulls))
            assertThat(ALL.decode(ALL.encode(value))).usingRecursiveComparison().isEqualTo(value);
        assertThat(ALL.decode(ALL.encode(null))).isNull();
    }

    @Test
    void listsTakeAnyCodec() {
        Codec<List<List<String>>> codec = Codec.list(Codec.list(Codec.serializable(String.class)));
        List<List<String>> value = Arrays.asList(List.of(), null, Arrays.asList("a", null));
        assertThat(codec.decode(codec.encode(value))).isEqualTo(value);
    }

    @Test
    void aComponentWithoutAFormatIsNamed() {
        record Inner(int fine, List<Map<String, Long>> counts) {}
        record Outer(Inner[] inners) {}
        record Endless<T>(Endless<List<T>> next) {}
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Codec.record(Outer.class))
                .withMessageContainingAll("Outer", "component inners.counts", "java.util.Map");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Codec.record(Pair.class))
                .withMessageContaining("component first");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Codec.record(Endless.class))
                .withMessageContaining("without end");
    }

    @Test
    void whatCannotBeEncodedIsAnError() {
        List<Tree> children = new ArrayList<>();
        children.add(new Tree("", children));
        Codec<Tree> codec = Codec.record(Tree.class);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> codec.encode(children.getFirst()))
                .withMessageContaining("contains itself");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> codec.encode(new Tree("\uD83C", null)))
                .withMessageContaining("surrogate");
    }

    @Test
    void bytesOfAnotherRecordAreRefused() {
        record Xy(double x, double y) {}
        record Yx(double y, double x) {}
        byte[] bytes = Codec.record(Xy.class).encode(new Xy(1, 2));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Codec.record(Yx.class).decode(bytes))
                .withMessageContaining("other components");
    }

    @Test
    void damagedBytesAreRefusedOrReadWithinTheirBounds() {
        byte[] whole = ALL.encode(full());
        for (int length = 0; length <= whole.length + 1; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            if (length != whole.length) assertThatIllegalArgumentException().isThrownBy(() -> ALL.decode(cut));
        }
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 5000; trial++) {
            byte[] damaged = whole.clone();
            int at = random.nextInt(whole.length - 4);
            for (int i = 0; i < 4; i++) damaged[at + i] = (byte) random.nextInt();
            try {
                ALL.decode(damaged);
            } catch (IllegalArgumentException refusal) {
                assertThat(refusal).hasCauseInstanceOf(IllegalArgumentException.class);
            }
        }
    }
}
