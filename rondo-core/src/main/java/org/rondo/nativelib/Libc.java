package org.rondo.nativelib;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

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

    private static final int RTLD_LAZY = 1;
    private static final int RTLD_GLOBAL = System.getProperty("os.name").startsWith("Mac") ? 0x8 : 0x100;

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
        MethodHandle dlopen = link("dlopen", ADDRESS, ADDRESS, JAVA_INT);
        MethodHandle dlerror = link("dlerror", ADDRESS);
        // The first call through a handle makes the JVM look up symbols, which would clear the error.
        call(dlerror);
        try (Arena arena = Arena.ofConfined()) {
            var library = (MemorySegment) call(dlopen, arena.allocateFrom(name), RTLD_LAZY | RTLD_GLOBAL);
            if (library.address() != 0) return library;
            var reason = (MemorySegment) call(dlerror);
            throw new MissingLibraryException(
                    reason.address() == 0
                            ? "it did not load"
                            : reason.reinterpret(Long.MAX_VALUE).getString(0));
        }
    }

    static Optional<MemorySegment> symbol(MemorySegment library, String name) {
        final class Linked {
            static final MethodHandle DLSYM = link("dlsym", ADDRESS, ADDRESS, ADDRESS);
        }
        try (Arena arena = Arena.ofConfined()) {
            var address = (MemorySegment) call(Linked.DLSYM, library, arena.allocateFrom(name));
            return address.address() == 0 ? Optional.empty() : Optional.of(address);
        }
    }
}
