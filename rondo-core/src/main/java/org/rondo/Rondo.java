package org.rondo;

import java.util.Objects;
import org.rondo.launch.Membership;
import org.rondo.launch.Simulation;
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
        return new Job(ranks, false, null, Profile.NONE, Simulation.NONE);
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
