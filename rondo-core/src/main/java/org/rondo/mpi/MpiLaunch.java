package org.rondo.mpi;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What an MPI launcher has told this process through its environment.
 *
 * @param size the number of ranks, or {@link #UNKNOWN}
 */
public record MpiLaunch(Family family, int rank, int size) {
    public static final int UNKNOWN = -1;

    /** The programs that are the parent of a rank, on its own host. */
    private static final Set<String> DAEMONS =
            Set.of("orterun", "orted", "prte", "prted", "prterun", "hydra_pmi_proxy", "mpiexec.gforker");

    public enum Family {
        /** Open MPI up to version 4. */
        ORTE("the launcher of Open MPI 4 or older"),
        /** Open MPI from version 5. */
        PRRTE("the launcher of Open MPI 5 or newer"),
        HYDRA("the launcher of the MPICH family"),
        /** One that serves several libraries, such as Slurm's {@code srun}. */
        OTHER("a scheduler's launcher");

        final String description;

        Family(String description) {
            this.description = description;
        }
    }

    /** Empty if no MPI launcher started this process. */
    public static Optional<MpiLaunch> detect() {
        return of(System.getenv());
    }

    /** For a process that is known to be one of this many ranks, even if its launcher is not a known one. */
    public static MpiLaunch expecting(int size) {
        MpiLaunch seen = detect().orElse(new MpiLaunch(Family.OTHER, 0, size));
        return new MpiLaunch(seen.family, seen.rank, size);
    }

    public static boolean isFirstOnItsHost() {
        return first(System.getenv(), "OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID", "SLURM_LOCALID") <= 0;
    }

    static Optional<MpiLaunch> of(Map<String, String> environment) {
        int rank = first(environment, "OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMI_ID", "PMIX_RANK", "PALS_RANKID");
        int size = first(environment, "OMPI_COMM_WORLD_SIZE", "PMI_SIZE");
        Family family = familyOf(environment);
        // Other launchers start their daemons through srun, and then Slurm's count is that of the daemons.
        if (family == Family.OTHER && size == UNKNOWN) size = first(environment, "SLURM_STEP_NUM_TASKS");
        // A batch script, and an interactive shell in a step of one task, are not ranks.
        if (rank == UNKNOWN && size > 1) rank = first(environment, "SLURM_PROCID");
        return rank == UNKNOWN ? Optional.empty() : Optional.of(new MpiLaunch(family, rank, size));
    }

    private static Family familyOf(Map<String, String> environment) {
        if (environment.containsKey("OMPI_COMM_WORLD_RANK")) {
            if (environment.containsKey("PRTE_LAUNCHED")) return Family.PRRTE;
            if (environment.containsKey("OMPI_MCA_orte_launch")) return Family.ORTE;
        }
        return environment.containsKey("MPI_LOCALNRANKS") ? Family.HYDRA : Family.OTHER;
    }

    private static int first(Map<String, String> environment, String... names) {
        for (String name : names) {
            String value = environment.get(name);
            if (value != null && value.matches("\\d{1,9}")) return Integer.parseInt(value);
        }
        return UNKNOWN;
    }

    /** The file names of the libraries that may belong to the launcher, best first. */
    List<String> libraryNames() {
        return switch (family) {
            case ORTE, PRRTE -> List.of("libmpi.so.40", "libmpi.40.dylib");
            case HYDRA -> List.of("libmpi_abi.so.1", "libmpi.so.12", "libmpich.so.12", "libmpi.12.dylib");
            case OTHER -> List.of("libmpi_abi.so.1", "libmpi.so.12", "libmpich.so.12", "libmpi.so.40");
        };
    }

    /** The installation that the launcher's daemon on this host is part of. */
    Optional<Path> prefix() {
        Optional<ProcessHandle> ancestor = ProcessHandle.current().parent();
        for (; ancestor.isPresent(); ancestor = ancestor.get().parent()) {
            Path program = Path.of(ancestor.get().info().command().orElse(""));
            if (DAEMONS.contains(String.valueOf(program.getFileName()))) {
                return Optional.of(program.resolveSibling("..").normalize());
            }
        }
        return Optional.empty();
    }
}
