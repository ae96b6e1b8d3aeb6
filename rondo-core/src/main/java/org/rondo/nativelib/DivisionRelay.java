package org.rondo.nativelib;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.Optional;

/**
 * A SIGFPE handler that offers the fault to the JVM, and passes it to a library if it is not Java's.
 *
 * <p>On x86 an integer division by zero traps. The JVM turns the trap into an {@code ArithmeticException}; PoCL steps
 * over the instruction, because OpenCL lets a kernel divide by zero. Each installs a handler that is wrong for the
 * other's code. The JVM would chain them, but only with libjsig preloaded. Java code cannot run in a signal
 * handler, so this one is a few machine instructions round the entry point that HotSpot exports for the purpose:
 *
 * <pre>if (!JVM_handle_linux_signal(signal, info, context, 0)) library(signal, info, context);</pre>
 */
@SuppressWarnings("restricted")
final class DivisionRelay {
    private static final boolean SUPPORTED = System.getProperty("os.name").equals("Linux")
            && System.getProperty("os.arch").equals("amd64");

    private static final long SA_FLAGS_OFFSET = 136;
    private static final int SA_RESETHAND = 0x8000_0000;
    private static final long SIG_IGN = 1;

    private static final long PAGE_BYTES = 4096;
    private static final int MAP_PRIVATE_ANONYMOUS = 0x2 | 0x20;
    private static final long MAP_FAILED = -1;

    private DivisionRelay() {}

    /** Whether a {@code struct sigaction} may resume the program. A one-shot handler, like LLVM's, reports a crash. */
    static boolean canResume(MemorySegment action) {
        return SUPPORTED
                && SignalHandlers.handler(action) > SIG_IGN
                && (action.get(JAVA_INT, SA_FLAGS_OFFSET) & SA_RESETHAND) == 0;
    }

    /** Makes a relay; empty on a JVM other than HotSpot, or where the system forbids executable pages. */
    static Optional<MemorySegment> to(long libraryHandler) {
        return Libc.tryOpen("libjvm.so", Libc.RTLD_NOLOAD)
                .flatMap(jvm -> Libc.symbol(jvm, "JVM_handle_linux_signal"))
                .flatMap(jvmHandler -> executable(assemble(jvmHandler.address(), libraryHandler)));
    }

    private static byte[] assemble(long jvmHandler, long libraryHandler) {
        HexFormat hex = HexFormat.of();
        return ByteBuffer.allocate(64)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(hex.parseHex("f30f1efa")) // endbr64
                .put(hex.parseHex("575652")) // push rdi, rsi, rdx: keeps the arguments and aligns the stack
                .put(hex.parseHex("31c9")) // xor ecx, ecx: do not abort on an unknown fault
                .put(hex.parseHex("48b8")) // mov rax, jvmHandler
                .putLong(jvmHandler)
                .put(hex.parseHex("ffd0")) // call rax
                .put(hex.parseHex("5a5e5f")) // pop rdx, rsi, rdi
                .put(hex.parseHex("85c0")) // test eax, eax
                .put(hex.parseHex("7401")) // jz over the next instruction
                .put(hex.parseHex("c3")) // ret
                .put(hex.parseHex("48b8")) // mov rax, libraryHandler
                .putLong(libraryHandler)
                .put(hex.parseHex("ffe0")) // jmp rax
                .array();
    }

    private static Optional<MemorySegment> executable(byte[] code) {

        int rights = Libc.PROT_READ | Libc.PROT_WRITE;
        var page = MemorySegment.ofAddress(
                Libc.function("mmap").call(0, PAGE_BYTES, rights, MAP_PRIVATE_ANONYMOUS, -1, 0));
        if (page.address() == MAP_FAILED) return Optional.empty();
        MemorySegment.copy(code, 0, page.reinterpret(PAGE_BYTES), JAVA_BYTE, 0, code.length);
        return Libc.protectPage(page.address(), Libc.PROT_READ | Libc.PROT_EXEC) ? Optional.of(page) : Optional.empty();
    }
}
