package org.rondo.opencl;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Collections;

/**
 * Calls C functions whose parameters are all integers and pointers, as OpenCL's are.
 *
 * <p>Every 64-bit calling convention gives each such argument a register or a stack slot of its own, and has the caller
 * clean up, so a function ignores any words after its own. One downcall handle therefore serves the whole API, where
 * linking one for each signature would slow every start.
 */
@SuppressWarnings("restricted")
final class Words {
    static final boolean SUPPORTED = ADDRESS.byteSize() == Long.BYTES;

    private static final int MOST_ARGUMENTS = 10;
    private static final MethodHandle CALL = Linker.nativeLinker()
            .downcallHandle(FunctionDescriptor.of(
                    JAVA_LONG, Collections.nCopies(MOST_ARGUMENTS, JAVA_LONG).toArray(MemoryLayout[]::new)));

    private Words() {}

    /** Cast the result to {@code int} if that is what the function returns. */
    static long call(MemorySegment function, long... arguments) {
        long[] w = Arrays.copyOf(arguments, MOST_ARGUMENTS);
        try {
            return (long) CALL.invokeExact(function, w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9]);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new AssertionError("C throws no checked exception", e);
        }
    }

    /** Views memory that C owns. Nothing checks that it is still there. */
    static MemorySegment memoryAt(long address, long bytes) {
        return MemorySegment.ofAddress(address).reinterpret(bytes);
    }
}
