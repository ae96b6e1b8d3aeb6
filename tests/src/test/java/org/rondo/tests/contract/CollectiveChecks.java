package org.rondo.tests.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.rondo.tests.contract.Model.assertHolds;
import static org.rondo.tests.contract.Model.range;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.rondo.Op;
import org.rondo.Partition;
import org.rondo.Parts;
import org.rondo.Request;
import org.rondo.Span;
import org.rondo.Team;

/** Seeded property checks of each collective against {@link Model}, at every size and in mixed shapes. */
public final class CollectiveChecks {
    private CollectiveChecks() {}

    /** One call's circumstances. {@code common} gives every rank the same numbers. */
    private record Trial(Team team, int count, long seed, SplittableRandom common, Shape in, Shape out) {
        double[] valuesOf(int rank) {
            return Model.values(seed, rank, count);
        }

        Span input() {
            return in.holding(team, valuesOf(team.rank()));
        }

        /** Sometimes the input itself. */
        Span outputFor(Span input) {
            return (seed + team.rank()) % 3 == 0 ? input : out.zeros(team, count);
        }

        double[] sumOfFirst(int ranks) {
            return Model.sum(Model.ofRanks(seed, ranks, count));
        }

        Partition partition(SplittableRandom random) {
            if (random.nextBoolean()) return Partition.even(count, team.size());
            long[] cuts = LongStream.concat(LongStream.of(0, count), random.longs(team.size() - 1, 0, count + 1))
                    .sorted()
                    .toArray();
            return Partition.of(LongStream.range(0, team.size())
                    .map(rank -> cuts[(int) rank + 1] - cuts[(int) rank])
                    .toArray());
        }

        /** Sometimes this rank's own slice of the whole. */
        Span partOf(Span whole, Partition parts) {
            int rank = team.rank();
            return seed % 2 == 0
                    ? whole.slice(parts.start(rank), parts.count(rank))
                    : out.zeros(team, (int) parts.count(rank));
        }

        double[] own(double[] whole, Partition parts) {
            return range(whole, parts.start(team.rank()), parts.end(team.rank()));
        }

        @Override
        public String toString() {
            return count + " from " + in + " to " + out + ", seed " + seed;
        }
    }

    private static void forAll(Team team, Consumer<Trial> check) {
        forAll(team, Shape.COUNTS, check);
    }

    private static void forAll(Team team, int[] counts, Consumer<Trial> check) {
        SplittableRandom common = new SplittableRandom(team.size());
        SplittableRandom own = new SplittableRandom(100 + team.rank());
        for (int count : counts) {
            for (Shape alike : List.of(Shape.ARRAY, Shape.ALLOCATED_OFFSET)) {
                check.accept(new Trial(team, count, common.nextInt(1000), common, alike, alike));
            }
            check.accept(new Trial(team, count, common.nextInt(1000), common, Shape.any(own), Shape.any(own)));
        }
    }

    public static void broadcast(Team team) {
        forAll(team, trial -> {
            int root = trial.common.nextInt(team.size());
            Span data = trial.input();
            team.broadcast(data, root);
            assertHolds(data, trial.valuesOf(root), trial);
        });
    }

    /** The sender never waits for its message, and the ranks come to each collective together. */
    public static void aMessageAdvancesDuringCollectives(Team team) {
        int[] sent = IntStream.range(0, 300_000).toArray();
        int[] received = new int[sent.length];
        Request send = team.startSend(Span.of(sent), (team.rank() + 1) % team.size());
        Request receive = team.startReceive(Span.of(received), (team.rank() + team.size() - 1) % team.size());
        boolean waiting = team.rank() == 0;
        while (team.allReduce(waiting ? 1 : 0, Op.MAX) == 1) waiting = waiting && !receive.test();
        Request.awaitAll(send, receive);
        assertArrayEquals(sent, received);
    }

    public static void shift(Team team) {
        forAll(team, trial -> {
            int distance = trial.common.nextInt(-9, 9);
            Span in = trial.input();
            Span out = trial.outputFor(in);
            team.shift(in, out, distance);
            assertHolds(out, trial.valuesOf(Math.floorMod(team.rank() - distance, team.size())), trial);
        });
    }

    public static void reduce(Team team) {
        forAll(team, trial -> {
            int root = trial.common.nextInt(team.size());
            Span in = trial.input();
            Span out = team.rank() == root ? trial.outputFor(in) : null;
            team.reduce(in, out, Op.SUM, root);
            if (out != null) assertHolds(out, trial.sumOfFirst(team.size()), trial);
            else assertHolds(in, trial.valuesOf(team.rank()), trial);
        });
    }

    public static void allReduce(Team team) {
        int mostStaged = (256 << 10) / Double.BYTES;
        int[] counts = IntStream.concat(
                        IntStream.of(Shape.COUNTS), IntStream.rangeClosed(mostStaged - 1, mostStaged + 1))
                .toArray();
        forAll(team, counts, trial -> {
            Span in = trial.input();
            Span out = trial.outputFor(in);
            team.allReduce(in, out, Op.SUM);
            assertHolds(out, trial.sumOfFirst(team.size()), trial);
        });
    }

    public static void allReduceOfSeveralPiecesPerRank(Team team) {
        int count = 40_000 * team.size() + 3;
        Span data = Shape.CONFINED.holding(team, Model.values(8, team.rank(), count));
        team.allReduce(data, data, Op.SUM);
        assertHolds(data, Model.sum(Model.ofRanks(8, team.size(), count)), count);
    }

    public static void scans(Team team) {
        forAll(team, trial -> {
            boolean exclusive = trial.common.nextBoolean();
            Span in = trial.input();
            Span out = trial.outputFor(in);
            double[] before = out.toDoubleArray();
            if (exclusive) team.exclusiveScan(in, out, Op.SUM);
            else team.scan(in, out, Op.SUM);
            int operands = exclusive ? team.rank() : team.rank() + 1;
            assertHolds(out, operands == 0 ? before : trial.sumOfFirst(operands), trial);
        });
    }

    public static void gathers(Team team) {
        forAll(team, trial -> {
            Partition parts = trial.partition(trial.common);
            int root = trial.common.nextInt(team.size());
            for (boolean toAll : List.of(false, true)) {
                Span whole = trial.in.zeros(team, trial.count);
                Span part = trial.partOf(whole, parts);
                part.copyFrom(Span.of(trial.own(trial.valuesOf(0), parts)));
                Span target = toAll || team.rank() == root ? whole : null;
                boolean told = trial.common.nextBoolean();
                if (toAll && told) team.allGather(part, target, parts);
                else if (toAll) team.allGather(part, target);
                else if (told) team.gather(part, target, root, parts);
                else team.gather(part, target, root);
                if (target != null) assertHolds(whole, trial.valuesOf(0), trial);
            }
        });
    }

    public static void scatter(Team team) {
        forAll(team, trial -> {
            Partition parts = trial.partition(trial.common);
            int root = trial.common.nextInt(team.size());
            Span whole = trial.input();
            Span part = trial.partOf(whole, parts);
            if (trial.common.nextBoolean()) team.scatter(team.rank() == root ? whole : null, part, root);
            else team.scatter(team.rank() == root ? whole : null, part, root, parts);
            assertHolds(part, trial.own(trial.valuesOf(root), parts), trial);
        });
    }

    public static void reduceScatter(Team team) {
        forAll(team, trial -> {
            Partition parts = trial.partition(trial.common);
            Span whole = trial.input();
            Span part = trial.partOf(whole, parts);
            if (trial.common.nextBoolean()) team.reduceScatter(whole, part, Op.SUM);
            else team.reduceScatter(whole, part, Op.SUM, parts);
            assertHolds(part, trial.own(trial.sumOfFirst(team.size()), parts), trial);
        });
    }

    public static void allToAll(Team team) {
        forAll(team, trial -> {
            int block = Math.ceilDiv(trial.count, team.size());
            Trial equal = new Trial(team, block * team.size(), trial.seed, trial.common, trial.in, trial.out);
            Span in = equal.input();
            Span out = equal.outputFor(in);
            team.allToAll(in, out);
            for (int peer = 0; peer < team.size(); peer++) {
                double[] expected = equal.own(equal.valuesOf(peer), Partition.even(equal.count, team.size()));
                assertHolds(out.slice((long) peer * block, block), expected, equal);
            }
        });
    }

    public static void unevenForms(Team team) {
        forAll(team, trial -> {
            List<Partition> sent = new ArrayList<>();
            for (int peer = 0; peer < team.size(); peer++) sent.add(trial.partition(trial.common));
            Parts received = team.allToAll(trial.input(), sent.get(team.rank()));
            for (int peer = 0; peer < team.size(); peer++) {
                assertHolds(received.from(peer), trial.own(trial.valuesOf(peer), sent.get(peer)), trial);
            }
            Parts all = team.allGather(trial.in.holding(team, trial.own(trial.valuesOf(0), sent.getFirst())));
            assertEquals(sent.getFirst(), all.partition());
            assertHolds(all.data(), trial.valuesOf(0), trial);
        });
    }

    public static void nonBlockingFormsOverlapWithEverything(Team team) {
        forAll(team, trial -> {
            int root = trial.common.nextInt(team.size());
            Span copied = trial.input();
            Span everywhere = trial.input();
            Span onRoot = trial.input();
            Request[] requests = {
                team.startBroadcast(copied, root),
                team.startAllReduce(everywhere, everywhere, Op.SUM),
                team.startBarrier(),
                team.startReduce(trial.input(), onRoot, Op.SUM, root),
                team.startSend(trial.input(), (team.rank() + 1) % team.size())
            };
            assertEquals(team.size(), team.allReduce(1, Op.SUM));
            int previous = Math.floorMod(team.rank() - 1, team.size());
            assertHolds(team.receive(previous, Team.ANY_TAG).data(), trial.valuesOf(previous), trial);
            for (int i = 0; i < requests.length; i++) requests[(i + team.rank()) % requests.length].await();
            double[] sum = trial.sumOfFirst(team.size());
            assertHolds(copied, trial.valuesOf(root), trial);
            assertHolds(everywhere, sum, trial);
            assertHolds(onRoot, team.rank() == root ? sum : trial.valuesOf(team.rank()), trial);
        });
    }

    public static void scalars(Team team) {
        int size = team.size();
        assertEquals(size * (size - 1) / 2, team.allReduce(team.rank(), Op.SUM));
        assertEquals((1L << 40) + size - 1, team.allReduce((1L << 40) + team.rank(), Op.MAX));
        assertEquals(0.5f, team.allReduce(team.rank() + 0.5f, Op.MIN));
        assertEquals(
                Model.sum(Model.ofRanks(4, size, 1))[0], team.allReduce(Model.values(4, team.rank(), 1)[0], Op.SUM));
        assertEquals(1, team.allReduce(5, Op.LOGICAL_AND));
    }
}
