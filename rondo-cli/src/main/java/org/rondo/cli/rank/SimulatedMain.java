package org.rondo.cli.rank;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.rondo.Rondo;
import org.rondo.Team;
import org.rondo.bridge.Bridge;
import org.rondo.launch.ExitAdvice;
import org.rondo.launch.Settings;

/**
 * Runs {@code main} under the options of a simulation, as often as there are schedules. Each time it has classes of its own,
 * and so fresh static fields. A program that expects a process for each rank also has its own on each rank.
 */
public final class SimulatedMain {
    /** The rank, where each runs {@code main}. */
    private static final InheritableThreadLocal<@Nullable Team> RANK = new InheritableThreadLocal<>();

    /** Unwinds a thread that has called {@code System.exit}, where others must go on. */
    private static final class Exit extends Error {
        private static final long serialVersionUID = 1;

        Exit() {
            super("System.exit", null, false, false);
        }
    }

    private static final Thread MAIN_THREAD = Thread.currentThread();

    private static volatile boolean exited;

    private SimulatedMain() {}

    /** {@code arguments} gives those of a rank. */
    static void call(String mainClass, IntFunction<String[]> arguments) throws Throwable {
        ProgramClasses classes = new ProgramClasses();
        boolean perRank = classes.expectsProcesses(mainClass);
        String schedules = System.clearProperty(Settings.EXPLORE);
        if (schedules == null && !perRank) {
            MainMethod.call(mainClass, ClassLoader.getSystemClassLoader(), arguments.apply(0));
            return;
        }
        System.setProperty(Settings.RANKS_RUN_MAIN, Boolean.toString(perRank));
        long first = Long.getLong(Settings.SEED, 1);
        RepeatedInput input = new RepeatedInput(System.in);
        if (schedules != null) System.setIn(RankStreams.forRank0(input));
        for (int schedule = 0; schedule < (schedules == null ? 1 : Integer.parseInt(schedules)); schedule++) {
            if (schedules != null) System.setProperty(Settings.SEED, Long.toString(first + schedule));
            input.rewind();
            if (perRank)
                Rondo.run(team -> callAsRank(team, mainClass, classes.newLoader(), arguments.apply(team.rank())));
            else callWith(classes.newLoader(), mainClass, arguments.apply(0));
        }
        // The program counts on it to end the threads that it has left.
        if (exited) System.exit(0);
    }

    private static void callAsRank(Team team, String mainClass, ClassLoader loader, String[] arguments) {
        RANK.set(team);
        Bridge.offerToJoin(team);
        try {
            callWith(loader, mainClass, arguments);
        } catch (Throwable thrown) {
            throw Bridge.fail(team, thrown);
        }
    }

    private static void callWith(ClassLoader loader, String mainClass, String[] arguments) throws Throwable {
        Thread.currentThread().setContextClassLoader(loader);
        try {
            MainMethod.call(mainClass, loader, arguments);
            if (RANK.get() != null) awaitThreadsOf(loader);
        } catch (Exit _) {
            exited = true;
        }
    }

    /** As a process outlives its {@code main}. A thread inherits its loader from the one that starts it. */
    private static void awaitThreadsOf(ClassLoader loader) throws InterruptedException {
        for (boolean found = true; found; ) {
            found = false;
            for (Thread thread : Thread.getAllStackTraces().keySet()) {
                if (thread.isDaemon()
                        || thread.equals(Thread.currentThread())
                        || !loader.equals(thread.getContextClassLoader())) continue;
                thread.join();
                found = true;
            }
        }
    }

    /** What the program's calls of {@code System.exit} have become. */
    public static void exit(int status) {
        Team team = RANK.get();
        if (team == null) {
            if (status == 0 && Thread.currentThread().equals(MAIN_THREAD)) throw new Exit();
            if (Long.getLong(Settings.SEED) != null)
                System.err.println(
                        "System.exit(" + status + ") ends the job with seed " + Long.getLong(Settings.SEED) + ".");
            System.exit(status);
            return;
        }
        boolean left = Bridge.hasLeft(team);
        if (status == 0 && left) throw new Exit();
        throw Bridge.fail(
                team,
                "Rank " + team.rank() + " called System.exit(" + status + ") at " + Bridge.callSite()
                        + (left ? "." : ", in the middle of a run.\n" + ExitAdvice.get()),
                status == 0 ? 1 : status);
    }
}
