package org.rondo.nativelib;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a call into C from taking the JVM's signal handlers.
 *
 * <p>The JVM takes SIGSEGV for null checks and safepoints, and SIGFPE for division. UCX, PSM, PoCL and LLVM install
 * their own handlers when they start, after which Java code crashes or computes wrong results. On Linux, libraries that
 * are loaded before the call cannot install them at all: see {@link Interposer}. Others can, so a watcher puts the
 * JVM's back as soon as it sees them go. So split loading and starting into two calls wherever a library allows.
 */
public final class SignalGuard {
    private static final long WATCH_PERIOD_NS = 500_000;
    private static final Object LOCK = new Object();

    /** Shared by calls that overlap, since a later one might otherwise save a library's handlers as the JVM's. */
    private static @Nullable SignalHandlers saved;

    private static int calls;
    private static boolean started;
    private static @Nullable Interposer interposer;

    private SignalGuard() {}

    /** Code that calls into C. */
    @FunctionalInterface
    public interface Call<T, X extends Throwable> {
        T run() throws X;
    }

    /** Makes a call on this thread, and leaves the JVM's handlers as they were. */
    public static <T, X extends Throwable> T call(Call<T, X> call) throws X {
        return guard(call, false);
    }

    /**
     * Like {@link #call}, for a library that needs its own SIGFPE handler: that still gets the faults which do not come
     * from Java code.
     */
    public static <T, X extends Throwable> T callSharingDivisionFaults(Call<T, X> call) throws X {
        return guard(call, true);
    }

    private static <T, X extends Throwable> T guard(Call<T, X> call, boolean shareDivisionFaults) throws X {
        if (!Libc.POSIX) return call.run();
        SignalHandlers handlers = enter();
        try {
            return call.run();
        } finally {
            synchronized (LOCK) {
                if (--calls == 0) saved = null;
                handlers.restore();
                if (shareDivisionFaults) share(handlers);
            }
        }
    }

    private static void share(SignalHandlers handlers) {
        if (interposer != null) interposer.newDivisionAction().ifPresent(handlers::noteDivisionHandler);
        handlers.shareDivisionFaults();
    }

    private static SignalHandlers enter() {
        synchronized (LOCK) {
            if (calls == 0) {
                SignalHandlers handlers = new SignalHandlers();
                if (!started) interposer = Interposer.start(handlers).orElse(null);
                started = true;
                Thread.ofPlatform().daemon().name("rondo-signal-guard").start(() -> watch(handlers));
                saved = handlers;
            }
            if (interposer != null) interposer.coverNewLibraries();
            calls++;
            return requireNonNull(saved);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private static void watch(SignalHandlers handlers) {
        while (true) {
            synchronized (LOCK) {
                if (saved != handlers) return;
                if (!handlers.faultHandlersIntact()) handlers.restore();
            }
            LockSupport.parkNanos(WATCH_PERIOD_NS);
        }
    }
}
