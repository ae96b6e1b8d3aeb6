package org.rondo.nativelib;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A C library in this process. It is never unloaded, because its threads and exit hooks outlive any use of it. Make
 * the call that initialises it, such as {@code MPI_Init}, through {@link SignalGuard}.
 */
@SuppressWarnings("restricted")
public final class NativeLibrary implements SymbolLookup {
    private final String name;
    private final SymbolLookup symbols;

    private NativeLibrary(String name, SymbolLookup symbols) {
        this.name = name;
        this.symbols = symbols;
    }

    /**
     * Loads the first of some libraries that loads, leaving the JVM's signal handlers in place.
     *
     * @param names file names or paths, best first. A bare {@code libname.so} goes last wherever it is listed: it is a
     *     development link, and says nothing of the binary interface behind it
     * @param environment variables for the library to read as it starts; one that the user has set is kept
     * @throws MissingLibraryException if none loads; its message has a line for each name, with the reason
     */
    public static NativeLibrary load(List<String> names, Map<String, String> environment)
            throws MissingLibraryException {
        if (Libc.POSIX) environment.forEach(Libc::setEnvironmentDefault);
        StringBuilder tried = new StringBuilder("Tried:");
        for (String name : versionedFirst(names)) {
            try {
                return new NativeLibrary(name, SignalGuard.call(() -> open(name)));
            } catch (MissingLibraryException e) {
                String reason = String.valueOf(e.getMessage());
                tried.append("\n  ").append(reason.startsWith(name + ":") ? reason : name + ": " + reason);
            }
        }
        throw new MissingLibraryException(tried.toString());
    }

    private static List<String> versionedFirst(List<String> names) {
        return names.stream()
                .sorted(Comparator.comparing(name -> name.endsWith(".so") && !name.contains("/")))
                .toList();
    }

    private static SymbolLookup open(String name) throws MissingLibraryException {
        // Given an empty name, dlopen returns the main program.
        if (name.isEmpty() || name.indexOf('\0') >= 0) throw new MissingLibraryException("not a file name");
        if (Libc.POSIX) {
            MemorySegment library = Libc.open(name);
            return symbol -> Libc.symbol(library, symbol);
        }
        try {
            return SymbolLookup.libraryLookup(name, Arena.global());
        } catch (IllegalArgumentException e) {
            throw new MissingLibraryException(String.valueOf(e.getMessage()));
        }
    }

    /** The name that loaded. */
    public String name() {
        return name;
    }

    /** Finds a function or a variable in this library or in one that it depends on. */
    @Override
    public Optional<MemorySegment> find(String symbol) {
        return symbols.find(symbol);
    }

    /**
     * Links a function.
     *
     * @throws UnsatisfiedLinkError if the library lacks it
     */
    public MethodHandle function(String symbol, FunctionDescriptor descriptor, Linker.Option... options) {
        return Linker.nativeLinker().downcallHandle(require(symbol), descriptor, options);
    }

    /** The same for a function of integers and pointers. */
    public WordFunction wordFunction(String symbol) {
        return new WordFunction(require(symbol));
    }

    private MemorySegment require(String symbol) {
        return find(symbol).orElseThrow(() -> new UnsatisfiedLinkError(name + " has no function " + symbol));
    }
}
