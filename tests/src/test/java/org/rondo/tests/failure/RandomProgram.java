package org.rondo.tests.failure;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.rondo.DataType;
import org.rondo.Op;
import org.rondo.RankProgram;
import org.rondo.Request;
import org.rondo.Rondo;
import org.rondo.Span;
import org.rondo.Team;

/**
 * A program made from a seed. All ranks take their parts of one sequence of events in order, so it cannot deadlock even
 * if nothing is buffered, and each checks all the data that it gets. A broken one has a single fault on a single rank.
 */
public record RandomProgram(long seed, boolean broken) implements RankProgram {
    private static final int EVENTS = 60;
    private static final int[] COUNTS = {1, 2, 10, 11, 300, 1025, 2049, 9000, 70_000};

    private enum Fault {
        NONE,
        OMISSION,
        TYPE,
        COUNT
    }

    /** Runs the correct programs of a range of seeds, or one broken program, in the launcher's job. */
    public static void main(String[] args) {
        boolean broken = args.length == 1;
        long first = Long.parseLong(args[0]);
        for (long seed = first; seed < (broken ? first + 1 : Long.parseLong(args[1])); seed++) {
            Rondo.run(new RandomProgram(seed, broken));
        }
    }

    @Override
    public void run(Team world) throws InterruptedException {
        SplittableRandom common = new SplittableRandom(seed);
        SplittableRandom own = new SplittableRandom(seed * 977 + world.rank());
        Team[] teams = {world, world.split(0, -world.rank()), world.duplicate()};
        List<Runnable> later = new ArrayList<>();
        int faultAt = broken ? common.nextInt(EVENTS) : -1;
        for (int number = 0; number < EVENTS; number++) {
            Fault fault = number == faultAt ? Fault.values()[common.nextInt(1, 4)] : Fault.NONE;
            Event event = new Event(
                    teams[common.nextInt(teams.length)], number, COUNTS[common.nextInt(COUNTS.length)], own, later);
            if (common.nextInt(3) > 0) event.message(common, fault);
            else event.collective(common, fault);
            // Long enough for the others to fall asleep.
            if (own.nextInt(400) == 0) Thread.sleep(4);
            if (own.nextInt(10) == 0 && !later.isEmpty())
                later.remove(own.nextInt(later.size())).run();
        }
        later.forEach(Runnable::run);
    }

    private record Event(Team team, int number, int count, SplittableRandom own, List<Runnable> later) {
        void message(SplittableRandom common, Fault fault) {
            int from = common.nextInt(team.size());
            int to = (from + common.nextInt(1, team.size())) % team.size();
            if (team.rank() == from && fault != Fault.OMISSION) {
                Span data = span(i -> value(from, i), fault);
                switch (own.nextInt(3)) {
                    case 0 -> team.send(data, to, number);
                    case 1 -> team.sendSynchronous(data, to, number);
                    default -> finishLater(team.startSend(data, to, number), data, i -> value(from, i));
                }
            } else if (team.rank() == to) {
                Span into = span(_ -> 0, Fault.NONE);
                int source = own.nextBoolean() ? from : Team.ANY_SOURCE;
                if (own.nextInt(4) == 0) team.probe(source, number);
                if (own.nextBoolean()) {
                    finishLater(team.startReceive(into, source, number), into, i -> value(from, i));
                } else {
                    team.receive(into, source, number);
                    check(into, i -> value(from, i));
                }
            }
        }

        void collective(SplittableRandom common, Fault anyFault) {
            int root = common.nextInt(team.size());
            int kind = common.nextInt(5);
            Fault fault = team.rank() == common.nextInt(team.size()) ? anyFault : Fault.NONE;
            if (fault == Fault.OMISSION) return;
            Span data = span(i -> value(team.rank(), i), fault);
            IntUnaryOperator expected = switch (kind) {
                case 0, 1 -> i -> value(root, i);
                case 2, 3 -> i -> sum(team.size(), i);
                default -> i -> sum(team.rank() + 1, i);
            };
            switch (kind) {
                case 0 -> finishLater(team.startBroadcast(data, root), data, expected);
                case 1 -> team.broadcast(data, root);
                case 2 -> finishLater(team.startAllReduce(data, data, Op.SUM), data, expected);
                case 3 -> team.allReduce(data, data, Op.SUM);
                default -> team.scan(data, data, Op.SUM);
            }
            if (kind != 0 && kind != 2) check(data, expected);
        }

        private int value(int rank, int index) {
            return rank * 7919 + index * 31;
        }

        private int sum(int ranks, int index) {
            return 7919 * ranks * (ranks - 1) / 2 + ranks * index * 31;
        }

        private Span span(IntUnaryOperator values, Fault fault) {
            Span data = Span.of(IntStream.range(0, fault == Fault.COUNT ? count + 1 : count)
                    .map(values)
                    .toArray());
            if (own.nextInt(3) == 0) {
                Span allocated = team.allocate(DataType.INT, data.count());
                allocated.copyFrom(data);
                data = allocated;
            }
            return fault == Fault.TYPE ? data.as(DataType.UINT) : data;
        }

        private void finishLater(Request request, Span data, IntUnaryOperator expected) {
            later.add(() -> {
                request.await();
                check(data, expected);
            });
        }

        private void check(Span data, IntUnaryOperator expected) {
            int[] values = data.toIntArray();
            if (!Arrays.equals(
                    values, IntStream.range(0, values.length).map(expected).toArray())) {
                throw new AssertionError("Wrong data in event " + number);
            }
        }
    }
}
