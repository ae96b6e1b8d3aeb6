package org.rondo.linalg.blas;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rondo.nativelib.Libc;

/**
 * What differs between the libraries, beside the product itself.
 *
 * @param setThreads takes the number of threads for the calling thread's products
 * @param mostCallers how many threads may be inside the library at once
 */
record Vendor(String name, @Nullable MemorySegment setThreads, int mostCallers) {
    private static final String THREAD_LIMIT = "MAX_THREADS=";
    private static final int TEXT_BYTES = 256;

    /** To be called before a library is loaded, which is when OpenBLAS would start a thread for each core. */
    static void askForOneThread() {
        Libc.setEnvironmentDefault("OPENBLAS_NUM_THREADS", "1");
    }

    static Vendor of(SymbolLookup library) {
        MemorySegment openBlas = find(library, "openblas_get_config");
        if (openBlas != null) {
            String config = Calls.text(Calls.call(openBlas));
            // It has buffers for twice its threads, and a build without threads may have no locks.
            int limit = config.indexOf(THREAD_LIMIT);
            int callers = limit < 0
                    ? 1
                    : 2
                            * Integer.parseInt(config.substring(limit + THREAD_LIMIT.length())
                                    .split(" ", 2)[0]);
            return new Vendor(config.strip(), find(library, "openblas_set_num_threads"), callers);
        }
        MemorySegment mkl = find(library, "MKL_Get_Version_String");
        if (mkl != null) {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment text = arena.allocate(TEXT_BYTES + 1);
                Calls.call(mkl, text.address(), TEXT_BYTES);
                return new Vendor(
                        text.getString(0).strip(), find(library, "MKL_Set_Num_Threads_Local"), Integer.MAX_VALUE);
            }
        }
        MemorySegment blis = find(library, "bli_info_get_version_str");
        if (blis == null) return new Vendor("an unknown BLAS", null, Integer.MAX_VALUE);
        return new Vendor(
                "BLIS " + Calls.text(Calls.call(blis)), find(library, "bli_thread_set_num_threads"), Integer.MAX_VALUE);
    }

    /** Builds with 64-bit integers may mark their symbols, as NumPy's does. */
    static @Nullable MemorySegment find(SymbolLookup library, String name) {
        for (String symbol : List.of(name, name + "64_", "scipy_" + name, "scipy_" + name + "64_")) {
            MemorySegment function = library.find(symbol).orElse(null);
            if (function != null) return function;
        }
        return null;
    }

    /** On a CPU that is newer than itself, OpenBLAS falls back to kernels of 2004, which Rondo's own code outruns. */
    boolean isOutdated() {
        return name.contains(" Prescott ");
    }
}
