package org.rondo.mpi;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

    private static final Pattern OPEN_MPI_VERSION = Pattern.compile("Open MPI v(\\d+)\\.(\\d+)\\.(\\d+)");
    private static final Pattern MPICH_FAMILY = Pattern.compile("MPICH|MVAPICH|Intel\\(R\\) MPI");
    private static final int FIRST_ON_PRRTE = 5;

    private static final Map<String, String> ENVIRONMENT = Map.of(
            // These would take signals that the JVM needs.
            "UCX_ERROR_SIGNALS",
            "",
            "UCX_DEBUG_SIGNO",
            "0",
            "IPATH_NO_BACKTRACE",
            "1",
            "HFI_NO_BACKTRACE",
            "1",
            "OMPI_MCA_opal_signal",
            "",
            // Rondo yields between calls, when it holds no lock.
            "OMPI_MCA_mpi_yield_when_idle",
            "0",
            // These would pin the JVM to a core, and MVAPICH2 would then grant no threads.
            "MV2_ENABLE_AFFINITY",
            "0",
            "MVP_ENABLE_AFFINITY",
            "0");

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

    private static List<String> candidates(MpiLaunch launch) throws MissingLibraryException {
        LibrarySearch search =
                new LibrarySearch(launch.family(), Ancestors.ofThisProcess().prefix(), System.getenv());
        List<String> candidates = search.candidates();
        if (!candidates.isEmpty()) return candidates;
        throw new MissingLibraryException(search.folders().stream()
                .map(Path::toString)
                .collect(Collectors.joining(
                        "\n  ", "Any but the launcher's own could be the wrong one, and there is none in:\n  ", "")));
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
                MpiLibrary library = new MpiLibrary(symbols, Abi.STANDARD, version);
                if (isDraft(version))
                    throw library.refusal("has a draft of MPI 5's binary interface. Use its libmpi.so.12");
                return library;
            }
            if (symbols.find("ompi_mpi_comm_self").isPresent()) return new MpiLibrary(symbols, Abi.OPEN_MPI, version);
            MpiLibrary library = new MpiLibrary(symbols, Abi.MPICH, version);
            if (symbols.name().contains("libmpi_abi"))
                throw library.refusal("has a draft of MPI 5's binary interface. Use its libmpi.so.12");
            if (MPICH_FAMILY.matcher(version).find()) return library;
            throw library.refusal("has none of the binary interfaces of Open MPI, MPICH and MPI 5");
        }
    }

    /** Calls one of the functions that work before {@code MPI_Init}, if the library has it. */
    private static boolean ask(NativeLibrary symbols, String name, MemorySegment first, MemorySegment second) {
        return symbols.find(name).isPresent()
                && (int) symbols.wordFunction(name).call(first.address(), second.address()) == 0;
    }

    /** Intel MPI 2021 and MPICH 4 say that they have the standard interface, but some of their constants differ. */
    static boolean isDraft(String version) {
        return version.matches("(Intel\\(R\\) MPI Library 2021|MPICH Version: 4)\\..*");
    }

    /**
     * What to ask for, given that threads take turns. Open MPI before 4.1.7 and 5.0.4 would tell UCX that there is one thread,
     * which then leaves out a flush of stores, and can corrupt data.
     */
    static Abi.Constant threadLevel(String version) {
        Matcher openMpi = OPEN_MPI_VERSION.matcher(version);
        if (!openMpi.find()) return Abi.Constant.THREAD_SERIALIZED;
        int[] release = IntStream.rangeClosed(1, 3)
                .map(part -> Integer.parseInt(openMpi.group(part)))
                .toArray();
        int[] firstSafe = release[0] < FIRST_ON_PRRTE ? new int[] {4, 1, 7} : new int[] {5, 0, 4};
        return Arrays.compare(release, firstSafe) < 0 ? Abi.Constant.THREAD_MULTIPLE : Abi.Constant.THREAD_SERIALIZED;
    }

    /** Refuses a level that is less than {@link #threadLevel}. */
    MpiFacts accept(long grantedLevel) {
        Abi.Constant needed = threadLevel(version);
        String granted = Stream.of(
                        Abi.Constant.THREAD_MULTIPLE, Abi.Constant.THREAD_SERIALIZED, Abi.Constant.THREAD_FUNNELED)
                .filter(level -> abi.valueOf(level, symbols) <= grantedLevel)
                .findFirst()
                .orElse(Abi.Constant.THREAD_SINGLE)
                .name();
        if (grantedLevel >= abi.valueOf(needed, symbols))
            return new MpiFacts(symbols.name(), version, "MPI_" + granted);
        String advice = version.contains("MVAPICH")
                ? "Set MV2_ENABLE_AFFINITY=0, or MVP_ENABLE_AFFINITY=0 from version 3"
                : "Use a build of it that supports threads";
        throw JobFailure.refusal(
                "The MPI library grants only MPI_" + granted + ", and Rondo needs MPI_" + needed + ":\n  "
                        + symbols.name() + ": " + version + "\n" + advice + ".",
                null);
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
