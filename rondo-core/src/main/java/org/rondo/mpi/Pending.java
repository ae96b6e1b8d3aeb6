package org.rondo.mpi;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Requests that are under way, side by side in native memory so that one call tests them all. */
final class Pending {
    private static final int FIRST_CAPACITY = 32;

    private final int stride = Mpi.abi().handleBytes;
    private final ArrayDeque<Runnable> completed = new ArrayDeque<>();
    private @Nullable Runnable[] actions = new Runnable[FIRST_CAPACITY];
    private long handles = allocate(FIRST_CAPACITY * stride);

    /** How many have completed, and then which. */
    private long answer = allocate((FIRST_CAPACITY + 1) * Integer.BYTES);

    private int count;

    /** Capacity doubles, so all that is outgrown is smaller than what is in use. */
    private static long allocate(int bytes) {
        return NativeWords.allocate(bytes).address();
    }

    /** Takes over a request that has been started, which leaves the object free for the next. */
    void add(MpiRequest request, Runnable onCompletion) {
        if (count == actions.length) {
            actions = Arrays.copyOf(actions, 2 * count);
            long outgrown = handles;
            handles = allocate(2 * count * stride);
            for (long at = 0; at < (long) count * stride; at += stride) {
                Mpi.setHandleAt(handles + at, Mpi.handleAt(outgrown + at));
            }
            answer = allocate((2 * count + 1) * Integer.BYTES);
        }
        Mpi.setHandleAt(handles + (long) count * stride, request.handle());
        actions[count++] = onCompletion;
    }

    boolean isEmpty() {
        return count == 0;
    }

    /** Runs the actions of those that have completed, which may add others. Returns whether there were any. */
    boolean poll() {
        if (count == 0) return false;
        Mpi.testSome(count, handles, answer, answer + Integer.BYTES);
        int done = NativeWords.getInt(answer);
        if (done <= 0) return false;
        for (int i = 1; i <= done; i++) {
            int index = NativeWords.getInt(answer + (long) i * Integer.BYTES);
            completed.add(requireNonNull(actions[index]));
            actions[index] = null;
        }
        closeGaps();
        while (!completed.isEmpty()) completed.removeFirst().run();
        return true;
    }

    private void closeGaps() {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            if (actions[i] == null) continue;
            Mpi.setHandleAt(handles + (long) kept * stride, Mpi.handleAt(handles + (long) i * stride));
            actions[kept++] = actions[i];
        }
        Arrays.fill(actions, kept, count, null);
        count = kept;
    }
}
