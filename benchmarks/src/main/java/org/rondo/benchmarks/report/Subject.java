package org.rondo.benchmarks.report;

import java.util.List;

/**
 * One comparison.
 *
 * @param main its main class, within {@code org.rondo.benchmarks}
 * @param hasModes whether each name ends in a comma and a mode, so that the modes can be shown side by side
 * @param runs how often to run it: once if it takes several rounds itself
 * @param chartTitle empty if it has no chart
 */
record Subject(String name, String main, boolean hasModes, int runs, String chartTitle) {
    static final List<Subject> ALL = List.of(
            new Subject("jobs", "jobs.JobsComparison", true, 1, ""),
            new Subject(
                    "communication",
                    "messages.CommunicationComparison",
                    true,
                    1,
                    "Time beside the best C MPI, two ranks"),
            new Subject("crowded", "messages.CrowdedComparison", true, 1, ""),
            new Subject("mpj", "messages.MpjComparison", true, 1, ""),
            new Subject("compat", "compat.CompatComparison", false, 3, ""),
            new Subject("threads", "messages.ThreadsComparison", true, 1, ""),
            new Subject("cluster", "cluster.ClusterComparison", true, 1, ""),
            new Subject("hosts", "cluster.HostsComparison", true, 1, ""),
            new Subject("mesh", "mesh.MeshComparison", true, 1, ""),
            new Subject("matrix", "matrix.MatrixComparison", false, 1, "Time of the matrix library beside its peer"),
            new Subject("solve", "solve.SolveComparison", false, 3, ""),
            new Subject("petsc", "solve.PetscComparison", false, 1, ""),
            new Subject("files", "files.FilesComparison", false, 1, ""),
            new Subject("work", "work.WorkComparison", false, 1, ""),
            new Subject("simulation", "simulation.SimulationComparison", false, 3, ""),
            new Subject("exactsum", "exactsum.ExactSumComparison", false, 3, ""),
            new Subject("opencl", "opencl.OpenClComparison", false, 3, ""),
            new Subject("growth", "growth.GrowthComparison", false, 3, ""));
}
