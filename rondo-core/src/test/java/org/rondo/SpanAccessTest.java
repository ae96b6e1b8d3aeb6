package org.rondo;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.SplittableRandom;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SpanAccessTest {
    @ParameterizedTest
    @MethodSource("org.rondo.DataType#values")
    void everyAccessorWorksOnEveryType(DataType type) {
        Span span = zeros(type, 8);
        span.setByte(0, (byte) 1);
        span.setShort(1, (short) 2);
        span.setChar(2, (char) 3);
        span.setInt(3, 4);
        span.setLong(4, 5);
        span.setFloat(5, 6);
        span.setDouble(6, 7);
        span.setBigDecimal(7, new BigDecimal("8.00"));
        for (int i = 0; i < 8; i++) {
            assertThat(new double[] {
                        span.getByte(i),
                        span.getShort(i),
                        span.getChar(i),
                        span.getInt(i),
                        (double) span.getLong(i),
                        span.getFloat(i),
                        span.getDouble(i),
                        span.getBigDecimal(i).doubleValue()
                    })
                    .containsOnly(i + 1);
        }
        Span ends = span.select(new int[] {7, 0});
        assertThat(ends.toByteArray()).containsExactly(8, 1);
        assertThat(ends.toShortArray()).containsExactly(8, 1);
        assertThat(ends.toCharArray()).containsExactly((char) 8, (char) 1);
        assertThat(ends.toIntArray()).containsExactly(8, 1);
        assertThat(ends.toLongArray()).containsExactly(8, 1);
        assertThat(ends.toFloatArray()).containsExactly(8, 1);
        assertThat(ends.toDoubleArray()).containsExactly(8, 1);
    }

    @ParameterizedTest
    @CsvSource({
        "BYTE,-128,127",
        "SHORT,-32768,32767",
        "INT,-2147483648,2147483647",
        "LONG,-9223372036854775808,9223372036854775807",
        "UBYTE,0,255",
        "USHORT,0,65535",
        "UINT,0,4294967295",
        "ULONG,0,18446744073709551615",
        "SHORT_INT,-32768,32767"
    })
    void integersHoldTheirRangeAndNothingElse(String name, BigDecimal least, BigDecimal greatest) {
        Span span = zeros(named(name), 2);
        span.setBigDecimal(0, least);
        span.setBigDecimal(1, greatest);
        assertDoesNotFit(() -> span.setBigDecimal(0, least.subtract(BigDecimal.ONE)));
        assertDoesNotFit(() -> span.setBigDecimal(0, greatest.add(BigDecimal.ONE)));
        for (String value : List.of("1.00000000000000000000000001", "1e-999999999", "1e999999999")) {
            assertDoesNotFit(() -> span.setBigDecimal(0, new BigDecimal(value)));
        }
        for (double value : new double[] {0.5, Double.MIN_VALUE, 0x1p64, Double.NaN, Double.NEGATIVE_INFINITY}) {
            assertDoesNotFit(() -> span.setDouble(1, value));
        }
        assertThat(span.getBigDecimal(0)).isEqualTo(least);
        assertThat(span.getBigDecimal(1)).isEqualTo(greatest);
        assertThat(span.toDoubleArray()).containsExactly(least.doubleValue(), greatest.doubleValue());
    }

    @Test
    void unsignedValuesWidenButKeepTheirBitsAtTheSameWidth() {
        Span span = Span.of(new int[] {-1}).as(DataType.UINT);
        assertThat(span.getInt(0)).isEqualTo(-1);
        assertThat(span.getLong(0)).isEqualTo(4294967295L);
        assertThat(span.as(DataType.UBYTE).toIntArray()).containsExactly(255, 255, 255, 255);
        assertThat(span.as(DataType.INT).getLong(0)).isEqualTo(-1);
        assertDoesNotFit(() -> span.getShort(0));
        assertDoesNotFit(() -> span.setLong(0, -1));
        span.setInt(0, Integer.MIN_VALUE);
        assertThat(span.getDouble(0)).isEqualTo(0x1p31);
    }

    @Test
    void floatingValuesRoundAsCastsDo() {
        SplittableRandom random = new SplittableRandom(3);
        Span single = Span.of(new float[1]);
        Span extended = zeros(DataType.LONG_DOUBLE, 1);
        for (int i = 0; i < 5000; i++) {
            long whole = random.nextLong() >> random.nextInt(64);
            double real = Math.scalb((double) whole, random.nextInt(-220, 130));
            single.setDouble(0, real);
            assertThat(single.getFloat(0)).isEqualTo(Float.valueOf((float) real));
            single.setLong(0, whole);
            assertThat(single.getFloat(0)).isEqualTo((float) whole);
            extended.setLong(0, whole);
            assertThat(extended.getLong(0)).isEqualTo(whole);
            assertThat(extended.getDouble(0)).isEqualTo((double) whole);
        }
        // Rounding to a long double first would make this a tie, and lose.
        single.setBigDecimal(0, new BigDecimal("16777217.000000000000000000001"));
        assertThat(single.getInt(0)).isEqualTo(16777218);
        assertDoesNotFit(() -> Span.of(new double[] {2.5}).toLongArray());
        assertDoesNotFit(() -> Span.of(new double[] {Double.NaN}).getBigDecimal(0));
    }

    @Test
    void layoutsAreThoseOfC() {
        assertThat(DataType.values().stream().mapToInt(DataType::byteSize))
                .containsExactly(1, 2, 4, 8, 1, 2, 4, 8, 4, 8, 16, 8, 16, 32, 8, 16, 16, 8, 8, 32);
        Span small = zeros(DataType.SHORT_INT, 2);
        small.setShort(1, (short) -2);
        small.setIndex(1, -3);
        assertThat(small.as(DataType.SHORT).toShortArray()).containsExactly(0, 0, 0, 0, -2, 0, -3, -1);
        Span large = zeros(DataType.LONG_DOUBLE_INT, 1);
        large.setDouble(0, -1.5);
        large.setIndex(0, 9);
        ByteBuffer bytes =
                ByteBuffer.wrap(large.as(DataType.BYTE).toByteArray()).order(LITTLE_ENDIAN);
        assertThat(bytes.getLong(0)).isEqualTo(0xC000_0000_0000_0000L);
        assertThat(bytes.getLong(8)).isEqualTo(0xBFFF);
        assertThat(bytes.getInt(16)).isEqualTo(large.getIndex(0)).isEqualTo(9);
    }

    @Test
    void complexNumbersHaveTwoParts() {
        float[] parts = {1, 2, 3, 4};
        Span complex = Span.of(parts).as(DataType.FLOAT_COMPLEX);
        complex.setImaginary(0, complex.getImaginary(1) + 1);
        assertThat(parts).containsExactly(1, 5, 3, 4);
        Span wide = zeros(DataType.LONG_DOUBLE_COMPLEX, 1);
        BigDecimal odd = new BigDecimal("18446744073709551615");
        wide.setImaginaryBigDecimal(0, odd);
        assertThat(wide.getImaginaryBigDecimal(0)).isEqualTo(odd);
        assertThat(wide.getDouble(0)).isZero();
        assertThatThrownBy(() -> complex.getIndex(0))
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessage("FLOAT_COMPLEX elements have no index");
        assertThatThrownBy(() -> complex.as(DataType.FLOAT_INT).setImaginary(0, 1))
                .isInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void indexesAreCheckedInElements() {
        Span span = Span.of(new long[4]).slice(1, 2);
        for (long index : new long[] {-1, 2, 1L << 61}) {
            assertThatThrownBy(() -> span.getLong(index)).isInstanceOf(IndexOutOfBoundsException.class);
            assertThatThrownBy(() -> span.setInt(index, 0)).isInstanceOf(IndexOutOfBoundsException.class);
            assertThatThrownBy(() -> span.as(DataType.DOUBLE).setDouble(index, 0))
                    .isInstanceOf(IndexOutOfBoundsException.class);
        }
    }

    @Test
    void memoryThatIsGoneIsRefusedThroughEveryView() {
        Span whole;
        try (Arena arena = Arena.ofConfined()) {
            whole = Span.of(arena.allocate(64), DataType.DOUBLE);
        }
        for (Span view : List.of(whole, whole.slice(1, 2), whole.blocks(0, 2, 1, 4), whole.select(new int[] {3}))) {
            assertThatIllegalStateException().isThrownBy(() -> view.getDouble(0));
            assertThatIllegalStateException().isThrownBy(() -> view.setInt(0, 1));
            assertThatIllegalStateException().isThrownBy(view::toDoubleArray);
            assertThatIllegalStateException().isThrownBy(() -> new ExactSum().add(view));
        }
    }

    @Test
    void readOnlyMemoryIsNotWritten() {
        double[] values = {1};
        Span span = Span.of(MemorySegment.ofArray(values).asReadOnly(), DataType.DOUBLE);
        assertThatThrownBy(() -> span.setDouble(0, 2)).isInstanceOf(IllegalArgumentException.class);
        assertThat(span.getDouble(0)).isEqualTo(1);
    }

    private static void assertDoesNotFit(ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOf(ArithmeticException.class);
    }

    private static DataType named(String name) {
        return DataType.values().stream()
                .filter(type -> type.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    private static Span zeros(DataType type, int count) {
        return Span.of(new byte[count * type.byteSize()]).as(type);
    }
}
