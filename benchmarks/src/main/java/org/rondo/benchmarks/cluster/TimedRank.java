package org.rondo.benchmarks.cluster;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.rondo.DataType;
import org.rondo.Op;
import org.rondo.Rondo;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.benchmarks.Commands;
import org.rondo.benchmarks.Duel;
import org.rondo.benchmarks.Figure;
import org.rondo.benchmarks.TimedJob;
import org.rondo.benchmarks.WarmUp;

/** One of the two ranks of a {@link TimedJob}: the twin of {@code mpi_bench.c --orders=PREFIX}. */
public final class TimedRank {
    private static final int LINE = 8;
    private static final List<String> MEMORIES = List.of("allocated", "heap");
    private static final List<String> CASES = List.of("pingpong", "allreduce");
    private static final List<Integer> SIZES = List.of(8, 1 << 20);

    private final Team team;
    private final double[] array;
    private final Span[] heap;
    private final Span[] allocated;

    private TimedRank(Team team) {
        int count = SIZES.getLast() / Double.BYTES;
        this.team = team;
        this.array = new double[count];
        this.heap = new Span[] {Span.of(array), Span.of(new double[count])};
        this.allocated = new Span[] {team.allocate(DataType.DOUBLE, count), team.allocate(DataType.DOUBLE, count)};
    }

    public static void main(String[] args) {
        Rondo.run(team -> {
            TimedRank rank = new TimedRank(team);
            forAll(rank::check);
            WarmUp.untilCompiled(team, () -> forAll(rank::rehearse));
            rank.obey(Path.of(args[0].split("=", 2)[1] + team.rank()));
        });
    }

    static List<String> command(List<String> job) {
        return Commands.join(job, "-cp", System.getProperty("java.class.path"), TimedRank.class.getName());
    }

    /** Ping-pong and all-reduce of 8 B and 1 MiB. Each label ends in the {@code remark}. */
    static List<Duel> duels(TimedJob rondo, TimedJob peer, String peerName, String remark) {
        List<Duel> duels = new ArrayList<>();
        forAll((memory, name, bytes) -> {
            if (bytes == Double.BYTES && memory.equals("allocated")) return;
            var entrant = new Duel.Entrant(name + " " + Figure.size(bytes) + ", " + memory + remark, rondo);
            duels.add(new Duel(
                    memory + " " + name + " " + bytes,
                    name.equals("pingpong") ? 2 : 1,
                    List.of(entrant),
                    peerName,
                    List.of(peer)));
        });
        return duels;
    }

    private interface Task {
        void run(String memory, String name, int bytes);
    }

    private static void forAll(Task task) {
        for (String name : CASES) {
            for (int bytes : SIZES) MEMORIES.forEach(memory -> task.run(memory, name, bytes));
        }
    }

    /** It leaves zeros, as in C, whose sums stay finite. */
    private void check(String memory, String name, int bytes) {
        Span[] spans = spans(memory, bytes);
        for (long i = 0; i < spans[0].count(); i++) spans[0].setDouble(i, (double) (2 * i + team.rank()));
        batch(memory, name, bytes, 1);
        for (long i = 0; i < spans[0].count(); i++) {
            boolean right = name.equals("pingpong")
                    ? spans[0].getLong(i) == 2 * i + (i % LINE == 0 ? 2 - team.rank() : 0)
                    : spans[1].getLong(i) == 4 * i + 1;
            if (!right) throw new IllegalStateException(name + " of " + bytes + " bytes is wrong at " + i);
        }
        for (Span span : spans) span.segment().fill((byte) 0);
    }

    private void rehearse(String memory, String name, int bytes) {
        batch(memory, name, bytes, (16 << 20) / (bytes + 4096));
    }

    private void obey(Path orders) throws IOException {
        try (var lines = Files.newBufferedReader(orders)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                String[] words = line.split(" ", -1);
                int bytes = Integer.parseInt(words[2]);
                int rounds = Integer.parseInt(words[3]);
                batch(words[0], words[1], bytes, rounds / 2 + 1);
                double seconds = batch(words[0], words[1], bytes, rounds);
                if (team.rank() == 0) System.out.println(seconds);
            }
        }
    }

    private Span[] spans(String memory, int bytes) {
        Span[] whole = memory.equals("heap") ? heap : allocated;
        return new Span[] {whole[0].slice(0, bytes / Double.BYTES), whole[1].slice(0, bytes / Double.BYTES)};
    }

    /** The slower rank's seconds. A round sends what the round before wrote, so the data really crosses cores. */
    private double batch(String memory, String name, int bytes, int rounds) {
        Span[] spans = spans(memory, bytes);
        boolean pingPong = name.equals("pingpong");
        boolean onHeap = memory.equals("heap");
        team.barrier();
        long start = System.nanoTime();
        for (int round = 0; round < rounds; round++) {
            if (pingPong) pingPong(spans[0], onHeap);
            else team.allReduce(spans[round & 1], spans[~round & 1], Op.SUM);
        }
        return team.allReduce((double) (System.nanoTime() - start) / 1e9, Op.MAX);
    }

    /** Updates each cache line of what has arrived, as a program would. */
    private void use(int count, boolean onHeap) {
        if (onHeap) {
            for (int i = 0; i < count; i += LINE) array[i] += 1;
        } else {
            MemorySegment segment = allocated[0].segment();
            for (int i = 0; i < count; i += LINE)
                segment.setAtIndex(JAVA_DOUBLE, i, segment.getAtIndex(JAVA_DOUBLE, i) + 1);
        }
    }

    private void pingPong(Span data, boolean onHeap) {
        int rank = team.rank();
        if (rank == 0) team.send(data, 1, 0);
        team.receive(data, 1 - rank, 0);
        use((int) data.count(), onHeap);
        if (rank == 1) team.send(data, 0, 0);
    }
}
