package org.rondo;

import java.util.List;
import java.util.Objects;
import org.rondo.launch.ChildJob;
import org.rondo.launch.Membership;
import org.rondo.launch.Simulation;
import org.rondo.launch.ThreadJob;
import org.rondo.trace.Profile;

/**
 * Starts ranks.
 *
 * {@snippet :
 * Rondo.run(team -> {
 *     double total = team.allReduce(team.rank() + 1.0, Op.SUM);
 *     if (team.rank() == 0) IO.println(total);
 * });
 * }
 */
public final class Rondo {
    private Rondo() {}

    /**
     * Runs a program on the ranks of the launcher's job or, with no launcher, on one thread per core. It is collective
     * and may be called again. On return it has completed pending sends and cancelled pending receives.
     *
     * @param program what each rank runs
     * @throws RondoException if any rank fails, or the ranks deadlock or disagree
     * @throws IllegalStateException if this rank is in a run already
     */
    public static void run(RankProgram program) {
        Objects.requireNonNull(program, "program");
        if (!Membership.tryRun(new Api.OnTeam(program), Api.INSTANCE)) Job.launch(program);
    }

    /**
     * {@return a job whose ranks are threads of this JVM, whatever launched it} It needs no JVM flag.
     *
     * @param ranks from 1 to 1,024
     */
    public static Job threads(int ranks) {
        return new Job(ranks, false, null, Profile.NONE, Simulation.NONE, null);
    }

    /**
     * {@return a job whose ranks are new JVMs on this machine} It gives results and throws failures as a job of threads does.
     * It needs {@code org.rondo:rondo-cli} on the class path or the module path.
     *
     * <p>Each rank gets this JVM's classes, environment and working directory, and its own copy of all that the job's lambda
     * captures. That, and the results, must be {@code Serializable}, or records, paths, optionals or objects without
     * fields; otherwise a run throws {@link IllegalArgumentException}, or the rank fails. Static fields and system
     * properties are not copied: see {@link Job#options}. The ranks print to this JVM's {@code System.out} and
     * {@code System.err}, and have no input.
     *
     * @param ranks from 1 to 1,024
     */
    public static Job processes(int ranks) {
        ThreadJob.checkRanks(ranks);
        return new Job(ranks, false, null, Profile.NONE, Simulation.NONE, new ChildJob(false, List.of()));
    }

    /**
     * {@return a job whose ranks are new JVMs that {@code mpiexec} starts} It is otherwise as one of {@link #processes}.
     * Every host must see the JDK, the classes and the working directory, in which the job keeps a folder while it runs.
     *
     * @param ranks at least 1
     */
    public static Job mpi(int ranks) {
        return new Job(ranks, false, null, Profile.NONE, Simulation.NONE, new ChildJob(true, List.of()));
    }

    /**
     * Joins the launcher's job of processes or MPI ranks, for code that cannot be a lambda. With no launcher, the team
     * has one rank. {@link Team#close} leaves; what is then still pending ends when the program does, or next joins.
     *
     * @return all the job's ranks
     * @throws IllegalStateException if this rank is in a run already, or the launcher's ranks are to be threads
     */
    public static Team join() {
        return new Team(Membership.join(Api.INSTANCE));
    }
}
