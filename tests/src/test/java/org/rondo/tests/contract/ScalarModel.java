package org.rondo.tests.contract;

import java.math.BigInteger;
import java.util.Random;

/** The model's account of one C scalar type: its values, its rounding or wrapping, and its bytes. */
sealed interface ScalarModel {
    /** The bytes that hold the value, without padding. */
    int bytes();

    /** What the type makes of an exact result. */
    ModelNumber fit(ModelNumber value);

    BigInteger bits(ModelNumber value);

    ModelNumber random(Random random);

    default boolean isNaN(BigInteger bits) {
        return false;
    }

    record Whole(int bytes, boolean signed) implements ScalarModel {
        @Override
        public ModelNumber fit(ModelNumber value) {
            BigInteger bits = bits(value);
            return ModelNumber.of(signed && bits.testBit(8 * bytes - 1) ? bits.subtract(modulus()) : bits, 0);
        }

        @Override
        public BigInteger bits(ModelNumber value) {
            return value.toInteger().mod(modulus());
        }

        @Override
        public ModelNumber random(Random random) {
            BigInteger small = BigInteger.valueOf(random.nextInt(-1, 2));
            BigInteger value = switch (random.nextInt(4)) {
                case 0 -> small;
                case 1 -> modulus().shiftRight(1).add(small);
                default -> new BigInteger(8 * bytes, random);
            };
            return fit(ModelNumber.of(value, 0));
        }

        private BigInteger modulus() {
            return BigInteger.ONE.shiftLeft(8 * bytes);
        }
    }

    /** The x87 format stores its leading one, and the IEEE formats do not. */
    record Floating(int precision, int exponentBits, boolean storesLeadingOne) implements ScalarModel {
        private static final double[] NOT_FINITE = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};

        @Override
        public int bytes() {
            return (1 + exponentBits + significandBits()) / 8;
        }

        @Override
        public ModelNumber fit(ModelNumber value) {
            return value.round(precision);
        }

        @Override
        public BigInteger bits(ModelNumber value) {
            BigInteger significand = BigInteger.ZERO;
            int exponent = 0;
            if (value.isOrdinary()) {
                int length = value.whole().abs().bitLength();
                significand = value.whole().abs().shiftLeft(precision - length);
                exponent = value.scale() + length - 1 + (1 << (exponentBits - 1)) - 1;
            } else if (value.kind() != 0) {
                significand =
                        BigInteger.valueOf(Double.isNaN(value.kind()) ? 3 : 2).shiftLeft(precision - 2);
                exponent = (1 << exponentBits) - 1;
            }
            if (!storesLeadingOne) significand = significand.clearBit(precision - 1);
            int sign = Double.compare(value.kind(), 0) < 0 ? 1 << exponentBits : 0;
            return BigInteger.valueOf(sign | exponent)
                    .shiftLeft(significandBits())
                    .or(significand);
        }

        @Override
        public boolean isNaN(BigInteger bits) {
            return bits.clearBit(8 * bytes() - 1).compareTo(bits(ModelNumber.special(Double.POSITIVE_INFINITY))) > 0;
        }

        @Override
        public ModelNumber random(Random random) {
            int choice = random.nextInt(20);
            if (choice == 0) return ModelNumber.special(NOT_FINITE[random.nextInt(NOT_FINITE.length)]);
            ModelNumber magnitude = choice < 3
                    ? ModelNumber.ZERO
                    : choice < 5
                            ? ModelNumber.ONE
                            : ModelNumber.of(
                                    new BigInteger(precision, random).setBit(precision - 1),
                                    random.nextInt(-4, 5) - precision);
            return random.nextBoolean() ? magnitude : magnitude.negate();
        }

        private int significandBits() {
            return storesLeadingOne ? precision : precision - 1;
        }
    }
}
