package org.rondo.mpi;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.util.Objects.requireNonNull;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.rondo.mpi.Abi.Constant;
import org.rondo.nativelib.WordFunction;
import org.rondo.spi.Naps;

/**
 * The raw calls. Every argument is a {@code long}, whether C takes an int, a handle or an address, and all data is
 * bytes. Any thread may call: a lock makes them take turns, as {@code MPI_THREAD_SERIALIZED} requires. That costs
 * far less than a library's {@code MPI_THREAD_MULTIPLE}.
 */
final class Mpi {
    private static final AtomicInteger LOCK = new AtomicInteger();
    private static final int SPINS_BEFORE_NAP = 200;
    private static final long NAP_NANOS = 20_000;

    private static final Map<String, WordFunction> SLOW_CALLS = new ConcurrentHashMap<>();

    private static @Nullable SymbolLookup symbols;
    private static @Nullable Abi abi;

    /** Constants to the compiler, so that each call compiles to a direct one. */
    private static final class Linked {
        static final Abi ABI = requireNonNull(abi);
        static final long BYTE = constant(Constant.BYTE);
        static final long STATUSES_IGNORE = constant(Constant.STATUSES_IGNORE);
        static final long ALREADY_SENT = requireNonNull(symbols)
                .find("ompi_request_empty")
                .map(MemorySegment::address)
                .orElse(0L);
        static final WordFunction ISEND = link("MPI_Isend");
        static final WordFunction ISSEND = link("MPI_Issend");
        static final WordFunction IRECV = link("MPI_Irecv");
        static final WordFunction START = link("MPI_Start");
        static final WordFunction IPROBE = link("MPI_Iprobe");
        static final WordFunction TEST = link("MPI_Test");
        static final WordFunction TESTSOME = link("MPI_Testsome");
    }

    private Mpi() {}

    /** To be called once, before anything else. */
    static void use(SymbolLookup library, Abi binaryInterface) {
        symbols = library;
        abi = binaryInterface;
    }

    static Abi abi() {
        return Linked.ABI;
    }

    static long constant(Constant constant) {
        return requireNonNull(abi).valueOf(constant, requireNonNull(symbols));
    }

    static long handleAt(long address) {
        return Linked.ABI.handleBytes == Long.BYTES ? NativeWords.getLong(address) : NativeWords.getInt(address);
    }

    static void setHandleAt(long address, long handle) {
        if (Linked.ABI.handleBytes == Long.BYTES) NativeWords.setLong(address, handle);
        else NativeWords.setInt(address, (int) handle);
    }

    /** A synchronous send completes only once a receive has matched it. */
    static void startSend(boolean synchronous, long data, long bytes, long to, long tag, long comm, long request) {
        int code;
        lock();
        try {
            code = synchronous
                    ? (int) Linked.ISSEND.callPadded(data, bytes, Linked.BYTE, to, tag, comm, request)
                    : (int) Linked.ISEND.callPadded(data, bytes, Linked.BYTE, to, tag, comm, request);
        } finally {
            unlock();
        }
        check(code, "MPI_Isend");
    }

    static void startReceive(long data, long bytes, long from, long tag, long comm, long request) {
        int code;
        lock();
        try {
            code = (int) Linked.IRECV.callPadded(data, bytes, Linked.BYTE, from, tag, comm, request);
        } finally {
            unlock();
        }
        check(code, "MPI_Irecv");
    }

    /** Whether a send's handle is Open MPI's constant for one that has gone at once, which needs no test. */
    static boolean isAlreadySent(long request) {
        return Linked.ALREADY_SENT != 0 && handleAt(request) == Linked.ALREADY_SENT;
    }

    /** Starts a persistent request. */
    static void start(long request) {
        int code;
        lock();
        try {
            code = (int) Linked.START.callPadded(request, 0, 0, 0, 0, 0, 0);
        } finally {
            unlock();
        }
        check(code, "MPI_Start");
    }

    static void probe(long from, long tag, long comm, long flag, long status) {
        int code;
        lock();
        try {
            code = (int) Linked.IPROBE.callPadded(from, tag, comm, flag, status, 0, 0);
        } finally {
            unlock();
        }
        check(code, "MPI_Iprobe");
    }

    /** Tests at least once, and at most {@code tries} times. */
    static boolean test(long request, long flag, long status, int tries) {
        int code;
        lock();
        try {
            do code = (int) Linked.TEST.callPadded(request, flag, status, 0, 0, 0, 0);
            while ((code | NativeWords.getInt(flag)) == 0 && --tries > 0);
        } finally {
            unlock();
        }
        check(code, "MPI_Test");
        return NativeWords.getInt(flag) != 0;
    }

    static void testSome(long count, long requests, long doneCount, long doneIndexes) {
        int code;
        lock();
        try {
            code = (int)
                    Linked.TESTSOME.callPadded(count, requests, doneCount, doneIndexes, Linked.STATUSES_IGNORE, 0, 0);
        } finally {
            unlock();
        }
        check(code, "MPI_Testsome");
    }

    /** Calls a function that is on no fast path. */
    static void call(String name, long... arguments) {
        int code;
        lock();
        try {
            code = callUnlocked(name, arguments);
        } finally {
            unlock();
        }
        check(code, name);
    }

    /** Ends every rank of the job, even if another thread is stuck in the library. */
    static void abort(int status, long patienceNanos) {
        long start = System.nanoTime();
        while (!LOCK.compareAndSet(0, 1) && System.nanoTime() - start < patienceNanos) Naps.take(NAP_NANOS);
        callUnlocked("MPI_Abort", constant(Constant.COMM_WORLD), status);
    }

    private static int callUnlocked(String name, long... arguments) {
        return (int) SLOW_CALLS.computeIfAbsent(name, Mpi::link).call(arguments);
    }

    private static WordFunction link(String name) {
        return new WordFunction(requireNonNull(symbols).findOrThrow(name));
    }

    private static void lock() {
        if (!LOCK.compareAndSet(0, 1)) awaitLock();
    }

    private static void awaitLock() {
        for (int tries = 0; !LOCK.compareAndSet(0, 1); tries++) {
            if (tries < SPINS_BEFORE_NAP) Thread.onSpinWait();
            else Naps.take(NAP_NANOS);
        }
    }

    private static void unlock() {
        LOCK.setRelease(0);
    }

    private static void check(int code, String name) {
        if (code != 0) throw new MpiException(name + " failed: " + explain(code));
    }

    private static String explain(int code) {
        lock();
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment text = arena.allocate(Abi.MAX_TEXT_BYTES);
            long length = arena.allocate(JAVA_INT).address();
            boolean known = callUnlocked("MPI_Error_string", code, text.address(), length) == 0;
            return known ? text.getString(0) : "error " + code;
        } finally {
            unlock();
        }
    }
}
