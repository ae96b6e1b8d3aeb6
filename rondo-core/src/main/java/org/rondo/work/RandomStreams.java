package org.rondo.work;

import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.random.RandomGeneratorFactory;

/**
 * Independent streams of random numbers, one for each index. With a stream for each task or particle, and not for each
 * rank, a program gets the same numbers at any number of ranks. Immutable.
 */
public final class RandomStreams {
    private static final RandomGeneratorFactory<RandomGenerator> GENERATORS =
            RandomGeneratorFactory.of("L64X128MixRandom");

    /** The generator's parameter and its three words of state. */
    private static final int WORDS = 4;

    private final long[] keys = new long[WORDS];

    private RandomStreams(long seed) {
        SplittableRandom source = new SplittableRandom(seed);
        for (int word = 0; word < WORDS; word++) keys[word] = source.nextLong();
    }

    /**
     * {@return the streams of a seed} Those of another seed are unrelated, however close the two are.
     *
     * @param seed any number
     */
    public static RandomStreams of(long seed) {
        return new RandomStreams(seed);
    }

    /**
     * {@return a new generator at the start of a stream} It is the JDK's {@code L64X128MixRandom}, for one thread.
     *
     * @param index any number
     */
    public RandomGenerator get(long index) {
        ByteBuffer state = ByteBuffer.allocate(WORDS * Long.BYTES);
        // A first number is a one-to-one mix of the seed, so no two indexes share a state.
        for (long key : keys) state.putLong(new SplittableRandom(key + index).nextLong());
        return GENERATORS.create(state.array());
    }
}
