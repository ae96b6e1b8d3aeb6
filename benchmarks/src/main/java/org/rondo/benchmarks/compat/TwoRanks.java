package org.rondo.benchmarks.compat;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import mpi.Intracomm;
import mpi.MPI;
import org.rondo.Op;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.benchmarks.Figure;

/**
 * One job of {@link CompatComparison}. The three interfaces take turns, batch by batch, on one team and the same arrays.
 * The native calls have their spans made in advance. Rank 0 prints each case, its microseconds and the native ones.
 */
public final class TwoRanks {
    private static final List<String> DIALECTS = List.of("Open MPI dialect", "MPJ Express dialect");

    private final Intracomm world = MPI.COMM_WORLD;
    private final Team team;
    private final int other;
    private final double[] in;
    private final double[] out;
    private final Span inSpan;
    private final Span outSpan;

    private TwoRanks(Team team, int count) {
        this.team = team;
        this.other = 1 - team.rank();
        this.in = new double[count];
        this.out = new double[count];
        this.inSpan = Span.of(in);
        this.outSpan = Span.of(out);
        Arrays.setAll(in, i -> i + team.rank());
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        MPI.Init(args);
        // The layer's own team, since another would have other memory, whose place alone can change a figure.
        Method joined = Class.forName("mpi.Session").getDeclaredMethod("world");
        joined.setAccessible(true);
        Team team = (Team) joined.invoke(null);
        new TwoRanks(team, 1).measure("8 B");
        new TwoRanks(team, 1 << 12).measure("32 KiB");
        new TwoRanks(team, 1 << 17).measure("1 MiB");
        OneSided.measure(team);
        MPI.Finalize();
    }

    private void measure(String size) {
        race("ping-pong " + size, List.of(this::pingPong, this::openMpiPingPong, this::mpjPingPong), 2, 1, other);
        race("all-reduce " + size, List.of(this::allReduce, this::openMpiAllReduce, this::mpjAllReduce), 1, 2, 1);
    }

    private void pingPong(int repeats) {
        for (int i = 0; i < 2 * repeats; i++) {
            if (i % 2 == other) team.receive(outSpan, other, 0);
            else team.send(inSpan, other, 0);
        }
    }

    private void openMpiPingPong(int repeats) {
        for (int i = 0; i < 2 * repeats; i++) {
            if (i % 2 == other) world.recv(out, out.length, MPI.DOUBLE, other, 0);
            else world.send(in, in.length, MPI.DOUBLE, other, 0);
        }
    }

    private void mpjPingPong(int repeats) {
        for (int i = 0; i < 2 * repeats; i++) {
            if (i % 2 == other) world.Recv(out, 0, out.length, MPI.DOUBLE, other, 0);
            else world.Send(in, 0, in.length, MPI.DOUBLE, other, 0);
        }
    }

    private void allReduce(int repeats) {
        for (int i = 0; i < repeats; i++) team.allReduce(inSpan, outSpan, Op.SUM);
    }

    private void openMpiAllReduce(int repeats) {
        for (int i = 0; i < repeats; i++) world.allReduce(in, out, in.length, MPI.DOUBLE, MPI.SUM);
    }

    private void mpjAllReduce(int repeats) {
        for (int i = 0; i < repeats; i++) world.Allreduce(in, 0, out, 0, in.length, MPI.DOUBLE, MPI.SUM);
    }

    /** The first loop is the native one. Each repeat has so many steps, and must leave a line in {@code out}. */
    private void race(String name, List<IntConsumer> loops, int steps, int slope, int intercept) {
        double[] micros = new Race(team).run(loops, () -> Arrays.fill(out, -1), () -> {
            for (int i = 0; i < out.length; i++) {
                if (out[i] != slope * i + intercept) throw new IllegalStateException(name + " is wrong at " + i);
            }
        });
        for (int i = 0; i < DIALECTS.size() && team.rank() == 0; i++) {
            new Figure(name + ", " + DIALECTS.get(i), "us", micros[i + 1] / steps, "native API", micros[0] / steps)
                    .print();
        }
    }
}
