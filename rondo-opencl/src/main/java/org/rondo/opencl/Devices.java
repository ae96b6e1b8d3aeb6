package org.rondo.opencl;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.rondo.nativelib.MissingLibraryException;
import org.rondo.nativelib.SignalGuard;

/** The usable devices of this machine, found once, and the ways to choose among them. */
final class Devices {
    private static final long CL_DEVICE_TYPE_ALL = 0xFFFF_FFFFL;
    private static final int CL_DEVICE_AVAILABLE = 0x1027;
    private static final int CL_DEVICE_COMPILER_AVAILABLE = 0x1028;

    /** Before 1.2, a kernel could not tell its signature. */
    private static final Pattern TOO_OLD = Pattern.compile("OpenCL 1\\.[01]\\b");

    private static final String REMEDY = "Install your GPU's OpenCL driver, or PoCL to run kernels on the CPU"
            + " (on Debian and Ubuntu: apt install pocl-opencl-icd ocl-icd-libopencl1).";

    private static @Nullable Devices found;

    private final List<Device> usable = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();

    private Devices() {}

    static synchronized Devices installed() {
        if (found == null) found = new Devices().discover();
        return found;
    }

    private Devices discover() {
        try {
            if (!Words.SUPPORTED) throw new OpenClException("Rondo needs a 64-bit JVM to call OpenCL.");
            Cl.load();
            long[] platforms = list(Cl.clGetPlatformIDs, (room, ids, count) -> new long[] {room, ids, count});
            if (platforms.length == 0) problems.add("The OpenCL loader found no platform.");
            for (long platform : platforms) addDevicesOf(platform);
        } catch (MissingLibraryException e) {
            problems.add("No OpenCL loader is installed. " + e.getMessage());
        } catch (OpenClException e) {
            problems.add(String.valueOf(e.getMessage()));
        }
        usable.sort(Device.BEST_FIRST);
        return this;
    }

    /** A broken driver must not hide the others' devices. */
    private void addDevicesOf(long platform) {
        try {
            ListArguments all = (room, ids, count) -> new long[] {platform, CL_DEVICE_TYPE_ALL, room, ids, count};
            for (long id : list(Cl.clGetDeviceIDs, all)) add(new Device(platform, id));
        } catch (OpenClException e) {
            problems.add("A platform could not list its devices: " + e.getMessage() + ".");
        }
    }

    private void add(Device device) {
        ObjectInfo info = new ObjectInfo(Cl.clGetDeviceInfo, device.id);
        if (info.number(CL_DEVICE_AVAILABLE) == 0) problems.add(device + " is not available.");
        else if (info.number(CL_DEVICE_COMPILER_AVAILABLE) == 0) problems.add(device + " has no compiler.");
        else if (TOO_OLD.matcher(device.version()).lookingAt()) problems.add(device + " is older than OpenCL 1.2.");
        else usable.add(device);
    }

    private interface ListArguments {
        long[] with(long room, long idsOut, long countOut);
    }

    private static long[] list(Cl function, ListArguments arguments) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment countOut = arena.allocate(JAVA_INT);
            // Listing platforms loads the drivers; listing devices starts them, and PoCL's handlers with them.
            int status = SignalGuard.callSharingDivisionFaults(
                    () -> function.status(arguments.with(0, Cl.NULL, countOut.address())));
            if (status == StatusCodes.PLATFORM_NOT_FOUND || status == StatusCodes.DEVICE_NOT_FOUND) return new long[0];
            function.check(status);
            int count = countOut.get(JAVA_INT, 0);
            MemorySegment ids = arena.allocate(JAVA_LONG, count);
            if (count > 0) function.run(arguments.with(count, ids.address(), Cl.NULL));
            return ids.toArray(JAVA_LONG);
        }
    }

    List<Device> all() {
        return List.copyOf(usable);
    }

    Device best() {
        if (!usable.isEmpty()) return usable.getFirst();
        List<String> lines = new ArrayList<>(problems);
        lines.addFirst("There is no OpenCL device.");
        lines.add(REMEDY);
        throw new OpenClException(String.join("\n", lines));
    }

    /** Deals the devices of the best kind to a machine's ranks, so that no rank lags on a CPU beside others' GPUs. */
    Device forNodeRank(int rank) {
        int tier = best().tier();
        List<Device> equals =
                usable.stream().filter(device -> device.tier() == tier).toList();
        return equals.get(rank % equals.size());
    }

    Device named(String name) {
        String part = name.toLowerCase(Locale.ROOT);
        if (usable.isEmpty()) return best();
        return usable.stream()
                .filter(device -> device.name().equalsIgnoreCase(name))
                .findFirst()
                .or(() -> usable.stream()
                        .filter(device ->
                                device.toString().toLowerCase(Locale.ROOT).contains(part))
                        .findFirst())
                .orElseThrow(() ->
                        new OpenClException("No OpenCL device has '" + name + "' in its name. There are: " + usable));
    }
}
