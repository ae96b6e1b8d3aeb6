package org.rondo.mesh;

/** What a core of a {@link Workgroup} runs. */
@FunctionalInterface
public interface CoreProgram {
    /**
     * Runs on one core.
     *
     * @param core that core
     * @throws Exception to fail the run, and stop the other cores
     */
    void run(Core core) throws Exception;
}
