package org.rondo.nativelib;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/**
 * A C function of up to seven integers or pointers. Linking a shape of call takes some 30 ms in a new JVM, so all such
 * functions share one. On a 64-bit machine each argument has a word of its own, and a function ignores the surplus.
 * Where C returns an {@code int}, the caller must cast the result.
 */
public record WordFunction(MemorySegment address) {
    private static final int MOST_WORDS = 7;

    @SuppressWarnings("restricted")
    private static final MethodHandle HANDLE = Linker.nativeLinker()
            .downcallHandle(FunctionDescriptor.of(
                    JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

    public long call(long... words) {
        if (words.length > MOST_WORDS) throw new IllegalArgumentException(words.length + " arguments are too many");
        long[] all = Arrays.copyOf(words, MOST_WORDS);
        return callPadded(all[0], all[1], all[2], all[3], all[4], all[5], all[6]);
    }

    /** For a fast path, since it allocates nothing. */
    public long callPadded(long a, long b, long c, long d, long e, long f, long g) {
        try {
            return (long) HANDLE.invokeExact(address, a, b, c, d, e, f, g);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable impossible) {
            throw new AssertionError("C throws no checked exception", impossible);
        }
    }
}
