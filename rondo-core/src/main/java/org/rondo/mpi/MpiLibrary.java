package org.rondo.mpi;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rondo.fault.JobFailure;
import org.rondo.mpi.MpiLaunch.Family;
import org.rondo.nativelib.MissingLibraryException;
import org.rondo.nativelib.NativeLibrary;

/**
 * An MPI library that is loaded, but not yet started.
 *
 * @param version the first line of what it says about itself
 */
record MpiLibrary(NativeLibrary symbols, Abi abi, String version) {
    private static final String PROPERTY = "rondo.mpi.library";
    private static final String VARIABLE = "RONDO_MPI_LIBRARY";
    private static final String REMEDY = "Name the library that belongs to the launcher with -D" + PROPERTY
            + "=/path/to/libmpi.so, or in the environment variable " + VARIABLE + ".";

    private static final Pattern OPEN_MPI_VERSION = Pattern.compile("Open MPI v(\\d+)");
    private static final Pattern MPICH_FAMILY = Pattern.compile("MPICH|MVAPICH|Intel\\(R\\) MPI");
    private static final int FIRST_ON_PRRTE = 5;

    private static final Map<String, String> ENVIRONMENT = Map.of(
            // These would take signals that the JVM needs.
            "UCX_ERROR_SIGNALS", "",
            "UCX_DEBUG_SIGNO", "0",
            "IPATH_NO_BACKTRACE", "1",
            "HFI_NO_BACKTRACE", "1",
            "OMPI_MCA_opal_signal", "",
            // Rondo yields between calls, when it holds no lock.
            "OMPI_MCA_mpi_yield_when_idle", "0",
            // Rondo has made its own report by then.
            "MPIR_CVAR_SUPPRESS_ABORT_MESSAGE", "1");

    /** Loads the library that the user has named, or else the launcher's. */
    static MpiLibrary loadFor(MpiLaunch launch) {
        String named = System.getProperty(PROPERTY, System.getenv().getOrDefault(VARIABLE, ""));
        MpiLibrary library;
        try {
            library = load(named.isEmpty() ? candidates(launch) : List.of(named));
        } catch (MissingLibraryException missing) {
            throw JobFailure.refusal(
                    "Rank " + launch.rank() + " was started by " + launch.family().description
                            + ", but can load no MPI library. " + missing.getMessage() + "\n" + REMEDY,
                    missing);
        }
        if (!library.suits(launch.family())) {
            throw library.refusal("does not belong to " + launch.family().description + ", which started this job");
        }
        return library;
    }

    /** Where the launcher's installation has a library, any other would be the wrong one. */
    private static List<String> candidates(MpiLaunch launch) {
        List<String> installed = new ArrayList<>();
        String multiarch = "lib/" + System.getProperty("os.arch").replace("amd64", "x86_64") + "-linux-gnu";
        launch.prefix().ifPresent(prefix -> {
            for (String folder : List.of("lib", "lib64", "lib/release", multiarch)) {
                for (String name : launch.libraryNames()) {
                    Path file = prefix.resolve(folder, name);
                    if (Files.exists(file)) installed.add(file.toString());
                }
            }
        });
        return installed.isEmpty() ? launch.libraryNames() : installed;
    }

    static MpiLibrary load(List<String> names) throws MissingLibraryException {
        NativeLibrary symbols = NativeLibrary.load(names, ENVIRONMENT);
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment text = arena.allocate(Abi.MAX_TEXT_BYTES);
            MemorySegment number = arena.allocate(JAVA_INT);
            if (!ask(symbols, "MPI_Get_library_version", text, number)) {
                throw JobFailure.refusal(symbols.name() + " is not a library of MPI 3.0 or later.\n" + REMEDY, null);
            }
            String version = text.getString(0)
                    .split("[,\n]", 2)[0]
                    .replaceAll("\\s+", " ")
                    .strip();
            // A library that has this function but another interface answers -1.
            if (ask(symbols, "MPI_Abi_get_version", number, text) && number.get(JAVA_INT, 0) == 1) {
                return new MpiLibrary(symbols, Abi.STANDARD, version);
            }
            if (symbols.find("ompi_mpi_comm_self").isPresent()) return new MpiLibrary(symbols, Abi.OPEN_MPI, version);
            MpiLibrary library = new MpiLibrary(symbols, Abi.MPICH, version);
            if (MPICH_FAMILY.matcher(version).find()) return library;
            throw library.refusal("has none of the binary interfaces of Open MPI, MPICH and MPI 5");
        }
    }

    /** Calls one of the functions that work before {@code MPI_Init}, if the library has it. */
    private static boolean ask(NativeLibrary symbols, String name, MemorySegment first, MemorySegment second) {
        return symbols.find(name).isPresent()
                && (int) symbols.wordFunction(name).call(first.address(), second.address()) == 0;
    }

    /**
     * What to ask for, given that threads take turns. Open MPI 5 then runs as for a single thread. Earlier versions take
     * their own locks too, which adds a quarter to a small message, unless they are told that there is one thread.
     */
    long threadLevel() {
        return abi.valueOf(
                family() == Family.ORTE ? Abi.Constant.THREAD_SINGLE : Abi.Constant.THREAD_SERIALIZED, symbols);
    }

    /** The kind of launcher that it comes with. */
    private Family family() {
        Matcher openMpi = OPEN_MPI_VERSION.matcher(version);
        if (openMpi.find()) return Integer.parseInt(openMpi.group(1)) < FIRST_ON_PRRTE ? Family.ORTE : Family.PRRTE;
        return MPICH_FAMILY.matcher(version).find() ? Family.HYDRA : Family.OTHER;
    }

    /** Under a foreign launcher a library would crash, hang, or make each process a job of its own. */
    private boolean suits(Family launcher) {
        if (launcher == Family.OTHER) return true;
        if (family() != Family.OTHER) return launcher == family();
        return abi != Abi.OPEN_MPI || launcher != Family.HYDRA;
    }

    JobFailure refusal(String problem) {
        return JobFailure.refusal(
                "The MPI library " + problem + ". Tried:\n  " + symbols.name() + ": " + version + "\n" + REMEDY, null);
    }
}
