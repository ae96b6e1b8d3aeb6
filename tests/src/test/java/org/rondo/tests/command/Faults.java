package org.rondo.tests.command;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.rondo.Op;
import org.rondo.Rondo;
import org.rondo.Span;
import org.rondo.Team;

/** A program in which rank 1 goes wrong as its argument says, while the others wait for it or ignore it. */
final class Faults {
    private static final List<long[]> HOARD = Collections.synchronizedList(new ArrayList<>());

    private Faults() {}

    public static void main(String[] args) throws InterruptedException {
        String fault = args[0];
        int status = args.length > 1 ? Integer.parseInt(args[1]) : 0;
        boolean culprit = !"0".equals(System.getProperty("rondo.cli.rank"));
        if (fault.equals("usage")) System.exit(status);
        if (fault.equals("idle")) Thread.sleep(Long.MAX_VALUE);
        if (culprit && fault.equals("throw early")) throw new IllegalStateException("too early");
        if (culprit && fault.equals("exit early")) System.exit(status);
        if (Boolean.getBoolean("stubborn")) Runtime.getRuntime().addShutdownHook(new Thread(Faults::ignoreEverything));
        Rondo.run(team -> {
            team.barrier();
            if (fault.equals("work")) work(team);
            if (fault.equals("all hoard")) commit("hoard", 0, team);
            if (team.rank() == 1) commit(fault, status, team);
            if (team.rank() == 2) ignoreEverything();
            team.barrier();
        });
    }

    @SuppressWarnings("restricted")
    private static void commit(String fault, int status, Team team) throws InterruptedException {
        IO.print("last words");
        switch (fault) {
            case "throw" -> throw new IllegalStateException("broken");
            case "abort" -> team.abort(status);
            case "exit" -> System.exit(status);
            case "halt" -> Runtime.getRuntime().halt(status);
            case "crash" -> MemorySegment.ofAddress(8).reinterpret(8).set(ValueLayout.JAVA_LONG, 0, 1);
            case "sleep" -> Thread.sleep(Long.MAX_VALUE);
            case "hoard" -> {
                while (true) HOARD.add(new long[100]);
            }
            default -> {}
        }
    }

    /** Keeps messages of every size and collectives in flight for ever. */
    private static void work(Team team) {
        if (team.rank() == 0) IO.println("working");
        Span in = Span.of(new double[1 << 17]);
        Span out = Span.of(new double[1 << 17]);
        for (int step = 0; ; step = (step + 1) % 18) {
            team.shift(in.slice(0, 1L << step), out.slice(0, 1L << step), 1);
            team.allReduce(in.slice(0, 1L << step), out.slice(0, 1L << step), Op.SUM);
        }
    }

    private static void ignoreEverything() {
        while (true) {
            try {
                Thread.sleep(Long.MAX_VALUE);
            } catch (InterruptedException _) {
                // Only a kill ends this rank.
            }
        }
    }
}
