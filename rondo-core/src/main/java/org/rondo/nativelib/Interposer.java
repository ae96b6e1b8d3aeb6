package org.rondo.nativelib;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Gives libraries the JDK's libjsig as if it had been preloaded, by rebinding their imports of {@code sigaction} and
 * {@code signal}. For a signal that the JVM handles, libjsig only records the library's handler.
 *
 * <p>Putting handlers back afterwards is not enough while other threads run Java code: one safepoint in between runs
 * LLVM's crash handler, which deletes the compiler's files and reinstalls stale handlers. Not thread-safe.
 */
@SuppressWarnings("restricted")
final class Interposer {
    private static final boolean SUPPORTED = System.getProperty("os.name").equals("Linux")
            && Set.of("amd64", "aarch64").contains(System.getProperty("os.arch"));
    private static final String JAVA_HOME = System.getProperty("java.home");
    private static final String BEGIN = "JVM_begin_signal_setting";
    private static final List<String> REBOUND = List.of("sigaction", "signal");

    /** A line of {@code /proc/self/maps}. */
    private record Region(long start, long end, boolean writable, String file) {
        static Region parse(String line) {
            String[] fields = line.split(" +", 6);
            String[] range = fields[0].split("-", 2);
            return new Region(
                    Long.parseUnsignedLong(range[0], 16),
                    Long.parseUnsignedLong(range[1], 16),
                    fields[1].charAt(1) == 'w',
                    fields.length == 6 ? fields[5] : "");
        }
    }

    private final MemorySegment libjsig;

    /** Files that are done, or that were loaded before Rondo loaded any and so are not its business. */
    private final Set<String> seen = new HashSet<>();

    private long divisionHandler;

    private Interposer(MemorySegment libjsig, SignalHandlers jvm) {
        this.libjsig = libjsig;
        regions().forEach(region -> seen.add(region.file));
        // libjsig takes the signals that are set between these two calls to be the JVM's.
        WordFunction sigaction = function("sigaction");
        function(BEGIN).call();
        jvm.forEachHandled((action, signal) -> sigaction.call(signal, action.address(), 0));
        function("JVM_end_signal_setting").call();
        // Its record starts as the JVM's own handler, which is no library's.
        var _ = newDivisionAction();
    }

    /** Empty where libjsig is preloaded already, or cannot be had. */
    static Optional<Interposer> start(SignalHandlers jvm) {
        if (!SUPPORTED || Libc.symbol(Libc.ALL_LIBRARIES, BEGIN).isPresent()) return Optional.empty();
        return Libc.tryOpen(JAVA_HOME + "/lib/libjsig.so", Libc.RTLD_LOCAL).map(jsig -> new Interposer(jsig, jvm));
    }

    /** Rebinds the libraries that have been loaded since the last call. */
    void coverNewLibraries() {
        for (Region region : regions()) {
            if (!region.file.contains(".so") || region.file.startsWith(JAVA_HOME + "/") || !seen.add(region.file)) {
                continue;
            }
            Libc.tryOpen(region.file, Libc.RTLD_NOLOAD).ifPresent(library -> {
                Map<String, Long> slots = ImportTable.of(library);
                for (String name : REBOUND) {
                    Long slot = slots.get(name);
                    if (slot != null) overwrite(slot, function(name).address());
                }
                Libc.close(library);
            });
        }
    }

    /** The {@code struct sigaction} for SIGFPE that a library has asked for since the last call, if one has. */
    Optional<MemorySegment> newDivisionAction() {

        Optional<MemorySegment> changed = Libc.unlessNull(
                        function("JVM_get_signal_action").call(SignalHandlers.SIGFPE))
                .map(action -> action.reinterpret(SignalHandlers.ACTION_BYTES))
                .filter(action -> SignalHandlers.handler(action) != divisionHandler);
        changed.ifPresent(action -> divisionHandler = SignalHandlers.handler(action));
        return changed;
    }

    private static void overwrite(long slot, MemorySegment function) {
        // Read afresh: the earlier list may show the library half loaded.
        boolean writable =
                regions().stream().anyMatch(region -> region.writable && region.start <= slot && slot < region.end);
        if (!writable && !Libc.protectPage(slot, Libc.PROT_READ | Libc.PROT_WRITE)) return;
        MemorySegment.ofAddress(slot).reinterpret(Long.BYTES).set(JAVA_LONG, 0, function.address());
        if (!writable) Libc.protectPage(slot, Libc.PROT_READ);
    }

    private static List<Region> regions() {
        try {
            String maps = new String(Files.readAllBytes(Path.of("/proc/self/maps")), StandardCharsets.UTF_8);
            return maps.lines().map(Region::parse).toList();
        } catch (IOException noProcFileSystem) {
            return List.of();
        }
    }

    private WordFunction function(String name) {
        return new WordFunction(Libc.symbol(libjsig, name).orElseThrow());
    }
}
