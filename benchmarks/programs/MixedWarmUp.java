import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import org.rondo.DataType;
import org.rondo.Op;
import org.rondo.Request;
import org.rondo.Span;
import org.rondo.Team;

/** Shows the JIT the mix of types, kinds of span and operations that a large program has, and checks each result. */
final class MixedWarmUp {
    private static final double SECONDS = 1;

    private final Team team;
    private final int rank;
    private final int size;

    MixedWarmUp(Team team) {
        this.team = team;
        this.rank = team.rank();
        this.size = team.size();
    }

    void run() {
        List<IntFunction<Span>> kinds = List.of(
                n -> Span.of(new double[n]),
                n -> Span.of(new int[n]),
                n -> Span.of(new float[n + 1]).slice(1, n),
                n -> Span.of(new long[size][n / size]),
                n -> Span.of(new short[2 * n]).blocks(0, n, 1, 2),
                n -> team.allocate(DataType.DOUBLE, n),
                n -> team.allocate(DataType.UINT, n));
        List<Span[]> pairs = kinds.stream()
                .flatMap(kind -> List.of(size, 40 * size, 2000 * size).stream()
                        .map(n -> new Span[] {kind.apply(n), kind.apply(n)}))
                .toList();
        long end = System.nanoTime() + (long) (SECONDS * 1e9);
        do {
            for (Span[] pair : pairs) {
                for (int repeat = pair[0].count() < 1000 ? 20 : 1; repeat > 0; repeat--) check(pair[0], pair[1]);
            }
        } while (team.allReduce(System.nanoTime() < end ? 1 : 0, Op.MIN) == 1);
    }

    /** Makes each call once, on spans whose count is a multiple of the number of ranks. */
    void check(Span in, Span out) {
        long part = in.count() / size;
        long ranksSum = size * (size - 1L) / 2;
        int next = (rank + 1) % size;
        int previous = (rank + size - 1) % size;
        for (long i = 0; i < in.count(); i++) in.setLong(i, i % 100 + rank);

        team.sendReceive(in, next, out, previous);
        expect("sendReceive", out, i -> i % 100 + previous);
        team.allReduce(in, out, Op.SUM);
        expect("allReduce", out, i -> i % 100 * size + ranksSum);
        Request.awaitAll(team.startSend(in, previous, 1), team.startReceive(out, next, 1));
        expect("startReceive", out, i -> i % 100 + next);
        team.allGather(in.slice(0, part), out);
        expect("allGather", out, i -> i % part % 100 + i / part);
        team.allToAll(in, out);
        expect("allToAll", out, i -> (rank * part + i % part) % 100 + i / part);
        team.reduceScatter(in, out.slice(0, part), Op.MAX);
        expect("reduceScatter", out.slice(0, part), i -> (rank * part + i) % 100 + size - 1);
        team.broadcast(rank == 0 ? in : out, 0);
        if (rank > 0) expect("broadcast", out, i -> i % 100);
        if (rank == 1) team.send(in, 0, 2);
        if (rank == 0) team.receive(out, 1, 2);
        if (rank == 0) expect("receive", out, i -> i % 100 + 1);
        team.barrier();
    }

    private static void expect(String call, Span result, LongUnaryOperator expected) {
        for (long i = 0; i < result.count(); i++) {
            if (result.getLong(i) != expected.applyAsLong(i)) {
                throw new IllegalStateException(call + " left a wrong element " + i + " in " + result);
            }
        }
    }
}
