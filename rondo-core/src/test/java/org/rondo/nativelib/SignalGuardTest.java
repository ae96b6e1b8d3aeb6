package org.rondo.nativelib;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class SignalGuardTest {
    private static final int SIGFPE = 8;
    private static final int SIGTERM = 15;
    private static final int SIGWINCH = 28;
    private static final long SIG_DFL = 0;
    private static final long SIG_IGN = 1;

    @Test
    void restoresAHandlerEvenIfTheCallThrows() {
        long before = handler(SIGTERM);

        assertThatThrownBy(() -> SignalGuard.call(() -> {
                    install(SIGTERM, SIG_IGN);
                    throw new IOException("failed to start");
                }))
                .hasMessage("failed to start");

        assertThat(handler(SIGTERM)).isEqualTo(before).isNotEqualTo(SIG_IGN);
    }

    @Test
    void restoresAFaultHandlerWhileTheCallIsStillRunning() {
        long before = handler(SIGFPE);

        long replaced = SignalGuard.call(() -> {
            long previous = install(SIGFPE, SIG_IGN);
            while (handler(SIGFPE) != before) Thread.onSpinWait();
            return previous;
        });

        assertThat(replaced).isEqualTo(before);
    }

    @Test
    void anOverlappingCallDoesNotAdoptTheLibrarysHandler() {
        long before = handler(SIGTERM);

        long afterInner = SignalGuard.call(() -> {
            install(SIGTERM, SIG_IGN);
            SignalGuard.call(() -> 0);
            return handler(SIGTERM);
        });

        assertThat(afterInner).isEqualTo(before);
    }

    @Test
    void leavesALibraryASignalThatNobodyHandled() {
        long before = install(SIGWINCH, SIG_DFL);

        SignalGuard.call(() -> install(SIGWINCH, SIG_IGN));

        assertThat(install(SIGWINCH, before)).isEqualTo(SIG_IGN);
    }

    private static long install(int signal, long handler) {
        return Libc.function("signal").call(signal, handler);
    }

    private static long handler(int signal) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment action = arena.allocate(256, 8);
            Libc.function("sigaction").call(signal, 0, action.address());
            return SignalHandlers.handler(action);
        }
    }
}
