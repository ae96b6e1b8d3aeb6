package org.rondo.benchmarks.report;

import java.util.List;

/**
 * One comparison.
 *
 * @param main its main class, within {@code org.rondo.benchmarks}
 * @param hasModes whether each name ends in a comma and a mode, so that the modes can be shown side by side
 * @param chartTitle empty if it has no chart
 */
record Subject(String name, String main, boolean hasModes, String chartTitle) {
    static final List<Subject> ALL = List.of(
            new Subject("jobs", "jobs.JobsComparison", true, ""),
            new Subject(
                    "communication", "messages.CommunicationComparison", true, "Time beside the best C MPI, two ranks"),
            new Subject("crowded", "messages.CrowdedComparison", true, ""),
            new Subject("mpj", "messages.MpjComparison", true, ""),
            new Subject("compat", "compat.CompatComparison", false, ""),
            new Subject("threads", "messages.ThreadsComparison", true, ""),
            new Subject("cluster", "cluster.ClusterComparison", true, ""),
            new Subject("hosts", "cluster.HostsComparison", true, ""),
            new Subject("mesh", "mesh.MeshComparison", true, ""),
            new Subject("matrix", "matrix.MatrixComparison", false, "Time of the matrix library beside its peer"),
            new Subject("solve", "solve.SolveComparison", false, ""),
            new Subject("petsc", "solve.PetscComparison", false, ""),
            new Subject("files", "files.FilesComparison", false, ""),
            new Subject("work", "work.WorkComparison", false, ""),
            new Subject("exactsum", "exactsum.ExactSumComparison", false, ""),
            new Subject("opencl", "opencl.OpenClComparison", false, ""),
            new Subject("growth", "growth.GrowthComparison", false, ""));
}
