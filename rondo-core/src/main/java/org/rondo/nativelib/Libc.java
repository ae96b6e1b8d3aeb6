package org.rondo.nativelib;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Optional;

/** The POSIX calls that loading a library takes. None of them is on a fast path. */
@SuppressWarnings("restricted")
final class Libc {
    /** Whether this system has the calls; Windows does not. */
    static final boolean POSIX =
            Linker.nativeLinker().defaultLookup().find("dlopen").isPresent();

    static final int PROT_READ = 0x1;
    static final int PROT_WRITE = 0x2;
    static final int PROT_EXEC = 0x4;

    // These three are Linux's.
    static final MemorySegment ALL_LIBRARIES = MemorySegment.NULL;
    static final int RTLD_LOCAL = 0;
    static final int RTLD_NOLOAD = 0x4;

    private static final int RTLD_LAZY = 1;
    private static final int RTLD_GLOBAL = System.getProperty("os.name").startsWith("Mac") ? 0x8 : 0x100;

    private static final class Dl {
        static final MethodHandle OPEN = link("dlopen", ADDRESS, ADDRESS, JAVA_INT);
        static final MethodHandle SYMBOL = link("dlsym", ADDRESS, ADDRESS, ADDRESS);
        static final MethodHandle ERROR = link("dlerror", ADDRESS);
        static final MethodHandle CLOSE = link("dlclose", JAVA_INT, ADDRESS);
    }

    private Libc() {}

    static MethodHandle link(String name, MemoryLayout result, MemoryLayout... parameters) {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(
                linker.defaultLookup().findOrThrow(name), FunctionDescriptor.of(result, parameters));
    }

    static Object call(MethodHandle function, Object... arguments) {
        try {
            return function.invokeWithArguments(arguments);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new AssertionError("C throws no checked exception", e);
        }
    }

    /** Sets a variable in the environment that C code sees, unless it has a value. */
    static void setEnvironmentDefault(String name, String value) {
        try (Arena arena = Arena.ofConfined()) {
            MethodHandle setenv = link("setenv", JAVA_INT, ADDRESS, ADDRESS, JAVA_INT);
            if ((int) call(setenv, arena.allocateFrom(name), arena.allocateFrom(value), 0) != 0) {
                throw new IllegalArgumentException("Cannot set the environment variable '" + name + "'");
            }
        }
    }

    /** Opens a library with global symbols, which a library's own plug-ins may rely on. */
    static MemorySegment open(String name) throws MissingLibraryException {
        // The first call through a handle makes the JVM look up symbols, which would clear the error.
        call(Dl.ERROR);
        Optional<MemorySegment> library = tryOpen(name, RTLD_GLOBAL);
        if (library.isPresent()) return library.get();
        throw new MissingLibraryException(unlessNull(call(Dl.ERROR))
                .map(reason -> reason.reinterpret(Long.MAX_VALUE).getString(0))
                .orElse("it did not load"));
    }

    static Optional<MemorySegment> tryOpen(String name, int flags) {
        try (Arena arena = Arena.ofConfined()) {
            return unlessNull(call(Dl.OPEN, arena.allocateFrom(name), RTLD_LAZY | flags));
        }
    }

    static void close(MemorySegment library) {
        call(Dl.CLOSE, library);
    }

    static Optional<MemorySegment> symbol(MemorySegment library, String name) {
        try (Arena arena = Arena.ofConfined()) {
            return unlessNull(call(Dl.SYMBOL, library, arena.allocateFrom(name)));
        }
    }

    /** Sets the rights to the page that holds an address, and tells whether the system allowed it. */
    static boolean protectPage(long address, int rights) {
        long pageBytes = (int) call(link("getpagesize", JAVA_INT));
        MethodHandle mprotect = link("mprotect", JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_INT);
        return (int) call(mprotect, address & -pageBytes, pageBytes, rights) == 0;
    }

    static Optional<MemorySegment> unlessNull(Object pointer) {
        return Optional.of((MemorySegment) pointer).filter(segment -> segment.address() != 0);
    }
}
