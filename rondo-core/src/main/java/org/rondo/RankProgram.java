package org.rondo;

/** What every rank of a job runs. */
@FunctionalInterface
public interface RankProgram {
    /**
     * Runs one rank.
     *
     * @param team all the job's ranks
     * @throws Exception which fails the whole job
     */
    void run(Team team) throws Exception;
}
