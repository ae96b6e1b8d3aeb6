package org.rondo.nativelib;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.function.ObjIntConsumer;

/** The signal handlers that the process had at one moment. Not thread-safe. */
final class SignalHandlers {
    private static final WordFunction SIGACTION = Libc.function("sigaction");

    private static final int SIGNALS = 32;
    static final int SIGFPE = 8;
    private static final int SIGSEGV = 11;
    private static final long SIG_DFL = 0;

    /** Room for any system's {@code struct sigaction}, which starts with the handler's address. */
    static final int ACTION_BYTES = 256;

    private final MemorySegment saved = Arena.ofAuto().allocate(SIGNALS * ACTION_BYTES, Long.BYTES);
    private final MemorySegment found = Arena.ofAuto().allocate(ACTION_BYTES, Long.BYTES);
    private long displacedDivisionHandler = SIG_DFL;

    SignalHandlers() {
        for (int signal = 1; signal < SIGNALS; signal++) sigaction(signal, MemorySegment.NULL, saved(signal));
    }

    /** Visits the {@code struct sigaction} and the number of each signal that had a handler. */
    void forEachHandled(ObjIntConsumer<MemorySegment> visitor) {
        try {
            for (int signal = 1; signal < SIGNALS; signal++) {
                if (handler(saved(signal)) != SIG_DFL) visitor.accept(saved(signal), signal);
            }
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    /** Whether the handlers that running Java code relies on are still there. */
    boolean faultHandlersIntact() {
        return intact(SIGSEGV) && intact(SIGFPE);
    }

    /** Puts back each handler that was replaced. A signal that had none stays with the library that took it. */
    void restore() {
        forEachHandled((action, signal) -> {
            if (intact(signal)) return;
            sigaction(signal, action, found);
            if (signal == SIGFPE) noteDivisionHandler(found);
        });
    }

    /** Takes note of a {@code struct sigaction} that a library wanted for SIGFPE. */
    void noteDivisionHandler(MemorySegment action) {
        if (DivisionRelay.canResume(action)) displacedDivisionHandler = handler(action);
    }

    /** If a library had installed a handler for SIGFPE, passes it the faults that are not Java's from now on. */
    void shareDivisionFaults() {
        if (displacedDivisionHandler == SIG_DFL) return;
        DivisionRelay.to(displacedDivisionHandler).ifPresent(relay -> {
            saved(SIGFPE).set(ADDRESS, 0, relay);
            sigaction(SIGFPE, saved(SIGFPE), MemorySegment.NULL);
        });
        displacedDivisionHandler = SIG_DFL;
    }

    private boolean intact(int signal) {
        sigaction(signal, MemorySegment.NULL, found);
        return handler(found) == handler(saved(signal));
    }

    private MemorySegment saved(int signal) {
        return saved.asSlice((long) signal * ACTION_BYTES, ACTION_BYTES);
    }

    static long handler(MemorySegment action) {
        return action.get(JAVA_LONG, 0);
    }

    private void sigaction(int signal, MemorySegment install, MemorySegment previous) {
        try {
            // It fails only for SIGKILL and SIGSTOP, which nobody can handle.
            SIGACTION.callPadded(signal, install.address(), previous.address(), 0, 0, 0, 0);
        } finally {
            Reference.reachabilityFence(this);
        }
    }
}
