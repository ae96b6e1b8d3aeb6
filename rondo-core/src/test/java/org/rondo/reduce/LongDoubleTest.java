package org.rondo.reduce;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LongDoubleTest {
    private static final int PAIRS = 1_000_000;
    private static final int BIAS = 16383;

    /** Where long doubles, doubles and floats overflow or become subnormal, and where products do. */
    private static final int[] EDGES = {
        0, 32767, BIAS, BIAS / 2, BIAS * 3 / 2, BIAS - 1050, BIAS + 1023, BIAS - 138, BIAS + 127
    };

    private final SplittableRandom random = new SplittableRandom(87);

    @Test
    void agreesWithTheProcessorBitForBit(@TempDir Path folder) throws Exception {
        Path program = compile(folder);
        ByteBuffer operands = ByteBuffer.allocate(32 * PAIRS).order(LITTLE_ENDIAN);
        for (int i = 0; i < PAIRS; i++) {
            LongDouble a = operand();
            LongDouble b = random.nextBoolean() ? operand() : near(a);
            operands.putLong(a.significand()).putLong(a.signAndExponent());
            operands.putLong(b.significand()).putLong(b.signAndExponent());
        }
        Path input = Files.write(folder.resolve("operands"), operands.array());
        Process process = new ProcessBuilder(program.toString())
                .redirectInput(input.toFile())
                .start();
        operands.rewind();
        try (var output = process.getInputStream()) {
            for (int batch = 0; batch < PAIRS / 1000; batch++) {
                ByteBuffer answers =
                        ByteBuffer.wrap(output.readNBytes(80 * 1000)).order(LITTLE_ENDIAN);
                for (int i = 0; i < 1000; i++) check(read(operands), read(operands), answers);
            }
        }
        assertThat(process.waitFor()).isZero();
    }

    private static void check(LongDouble a, LongDouble b, ByteBuffer answers) {
        expect("sum", a, b, a.add(b), canonical(read(answers)));
        expect("product", a, b, a.multiply(b), canonical(read(answers)));
        expect("double", a, b, a.roundTo(BinaryFormat.DOUBLE), answers.getDouble());
        expect("float", a, b, a.roundTo(BinaryFormat.FLOAT), (double) answers.getFloat());
        int order = a.isNaN() || b.isNaN() ? 2 : a.isZero() && b.isZero() ? 0 : Integer.signum(a.compare(b));
        expect("order", a, b, order, answers.getInt());
        expect("from double", a, b, LongDouble.of(Double.longBitsToDouble(a.significand())), canonical(read(answers)));
        expect("from long", a, b, LongDouble.of(a.significand()), read(answers));
    }

    private static void expect(String what, LongDouble a, LongDouble b, Object actual, Object expected) {
        if (!actual.equals(expected)) fail("%s of %s and %s is %s, not %s", what, a, b, actual, expected);
    }

    @Test
    void decimalsRoundToNearestEven() {
        BigDecimal half = new BigDecimal("0.5");
        for (int i = 0; i < 400; i++) {
            LongDouble low = operand();
            if (!low.isFinite() || low.isZero() || low.significand() == -1 || low.significand() == Long.MAX_VALUE)
                continue;
            low = low.add(LongDouble.ZERO);
            LongDouble high = new LongDouble(low.significand() + 1, low.signAndExponent());
            BigDecimal exact = low.toBigDecimal();
            BigDecimal tie = exact.add(high.toBigDecimal()).multiply(half);
            BigDecimal hair = tie.subtract(exact).movePointLeft(60);
            assertThat(LongDouble.of(exact)).isEqualTo(low);
            assertThat(LongDouble.of(tie)).isEqualTo(low.significand() % 2 == 0 ? low : high);
            assertThat(LongDouble.of(tie.subtract(hair))).isEqualTo(low);
            assertThat(LongDouble.of(tie.add(hair))).isEqualTo(high);
        }
    }

    @Test
    void decimalsHaveTheirKnownValues() {
        assertThat(LongDouble.of(new BigDecimal("0.1"))).isEqualTo(new LongDouble(0xCCCC_CCCC_CCCC_CCCDL, 0x3FFB));
        assertThat(LongDouble.of(new BigDecimal("1.18973149535723176502e4932"))).isEqualTo(new LongDouble(-1, 0x7FFE));
        assertThat(LongDouble.of(new BigDecimal("3.64519953188247460253e-4951")))
                .isEqualTo(new LongDouble(1, 0));
        assertThat(LongDouble.of(new BigDecimal("1.8e-4951"))).isEqualTo(LongDouble.ZERO);
        assertThat(LongDouble.of(new BigDecimal("1.19e4932"))).isEqualTo(LongDouble.infinity(false));
        assertThat(LongDouble.of(new BigDecimal("-1e2000000000"))).isEqualTo(LongDouble.infinity(true));
        assertThat(LongDouble.of(new BigDecimal("-1e-2000000000"))).isEqualTo(LongDouble.ZERO.negate());
        assertThat(LongDouble.of(-0.1).toBigDecimal()).isEqualTo(new BigDecimal(Double.parseDouble("-0.1")));
    }

    private static Path compile(Path folder) throws InterruptedException {
        Path source = Path.of(System.getProperty("rondo.root"), "rondo-core/src/test/c/long_double.c");
        Path program = folder.resolve("long_double");
        assumeTrue(System.getProperty("os.arch").equals("amd64"), "Only x86-64 has an x87 to compare with");
        try {
            Process gcc = new ProcessBuilder("gcc", "-O1", "-o", program.toString(), source.toString()).start();
            assertThat(gcc.waitFor()).as("gcc's exit status").isZero();
        } catch (IOException e) {
            assumeTrue(System.getenv("CI") != null, "gcc is not installed");
            fail("gcc is not installed", e);
        }
        return program;
    }

    /** Mostly valid numbers, crowded at the edges of the ranges, and a few encodings that the x87 rejects. */
    private LongDouble operand() {
        int exponent = switch (random.nextInt(8)) {
            case 0 -> random.nextInt(32768);
            case 1, 2 -> BIAS + random.nextInt(-70, 70);
            default -> EDGES[random.nextInt(EDGES.length)] + random.nextInt(-40, 40);
        };
        return withExponent(exponent, significand());
    }

    /** Something that overlaps or cancels {@code other} in a sum. */
    private LongDouble near(LongDouble other) {
        int exponent = other.signAndExponent() & 0x7FFF;
        return random.nextBoolean()
                ? withExponent(exponent + random.nextInt(-68, 69), significand())
                : withExponent(exponent + random.nextInt(-1, 2), other.significand() + random.nextInt(-2, 3));
    }

    private LongDouble withExponent(int wanted, long bits) {
        int exponent = Math.clamp(wanted, 0, 32767);
        long valid = exponent == 0 ? bits >>> random.nextInt(1, 64) : bits | Long.MIN_VALUE;
        return new LongDouble(random.nextInt(100) == 0 ? bits : valid, exponent | (random.nextInt(2) << 15));
    }

    /** Runs of equal bits make ties and long carries likely. */
    private long significand() {
        return switch (random.nextInt(7)) {
            case 0 -> 0;
            case 1 -> -1L << random.nextInt(64);
            case 2 -> -1L >>> random.nextInt(64);
            case 3 -> (1L << random.nextInt(64)) | (Long.MIN_VALUE >>> random.nextInt(64));
            case 4 -> random.nextLong() << random.nextInt(64);
            default -> random.nextLong();
        };
    }

    private static LongDouble read(ByteBuffer bytes) {
        return LongDouble.ofWords(bytes.getLong(), bytes.getLong());
    }

    private static LongDouble canonical(LongDouble number) {
        boolean nan = (number.signAndExponent() & 0x7FFF) == 0x7FFF && number.significand() << 1 != 0;
        return nan ? LongDouble.NAN : number;
    }
}
