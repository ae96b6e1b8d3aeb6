package org.rondo.tests.failure;

import java.util.List;
import org.rondo.Codec;
import org.rondo.DeadlockException;
import org.rondo.MismatchException;
import org.rondo.Op;
import org.rondo.Partition;
import org.rondo.RankFailedException;
import org.rondo.RankProgram;
import org.rondo.Request;
import org.rondo.Rondo;
import org.rondo.RondoException;
import org.rondo.Span;
import org.rondo.Team;

/** Wrong programs, with what their reports must say. In a fragment, {@code @call} is a line here that makes that call. */
@SuppressWarnings("ImmutableEnumChecker") // The programs are lambdas without state.
public enum Mistake {
    BOTH_RECEIVE(
            2,
            team -> team.receive(ints(1), 1 - team.rank()),
            DeadlockException.class,
            "rank 0  receive(from 1, tag 0)  @receive",
            "rank 1  receive(from 0, tag 0)  @receive",
            "Use sendReceive"),
    BOTH_SEND(
            2,
            team -> team.send(ints(1 << 18), 1 - team.rank()),
            DeadlockException.class,
            "rank 0  send(to 1, tag 0)  @send",
            "to receive"),
    A_CYCLE_OF_WILDCARDS_AND_REQUESTS(
            3,
            team -> {
                if (team.rank() == 0) team.receive(ints(1), Team.ANY_SOURCE, Team.ANY_TAG);
                if (team.rank() == 1) team.startReceive(ints(1), 0, 4).await();
                if (team.rank() == 2) Request.awaitAny(team.startReceive(ints(1), 1), team.startBarrier());
            },
            DeadlockException.class,
            "rank 0  receive(from ANY_SOURCE, tag ANY_TAG)  @receive",
            "rank 1  await receive(from 0, tag 4)  @await",
            "rank 2  awaitAny receive(from 1, tag 0) or barrier()  @awaitAny"),
    A_CYCLE_THROUGH_A_SPLIT_TEAM(
            3,
            team -> {
                Team even = team.split(team.rank() % 2, 0);
                if (team.rank() == 0) even.barrier();
                else team.barrier();
            },
            DeadlockException.class,
            "rank 0  barrier() in the team of ranks 0, 2  @barrier"),
    THE_WRONG_TAG(
            2,
            team -> team.sendReceive(ints(1), 1 - team.rank(), 5, ints(1), 1 - team.rank(), 6),
            DeadlockException.class,
            "receive(from 1, tag 6), which does not match a message from rank 1 with tag 5"),
    A_PEER_HAS_FINISHED(
            2,
            team -> {
                if (team.rank() == 0) team.probe(1);
            },
            DeadlockException.class,
            "rank 0  probe(from 1, tag 0)  @probe",
            "rank 1  finished"),
    BARRIER_AGAINST_ALL_REDUCE(
            2,
            team -> {
                if (team.rank() == 0) team.barrier();
                else team.allReduce(1.0, Op.SUM);
            },
            MismatchException.class,
            "about the operation of collective call 1",
            "rank 0  barrier()  @barrier",
            "rank 1  allReduce(1 DOUBLE, SUM)  @allReduce"),
    DIFFERENT_ROOTS(
            2,
            team -> team.broadcast(ints(4), team.rank()),
            MismatchException.class,
            "about the root",
            "broadcast(4 INT, root 1)  @broadcast"),
    DIFFERENT_COUNTS(
            2,
            team -> {
                Span data = ints(team.rank() == 0 ? 3 : 30_000);
                team.allReduce(data, data, Op.SUM);
            },
            MismatchException.class,
            "about the count",
            "allReduce(3 INT, SUM)",
            "allReduce(30000 INT, SUM)"),
    DIFFERENT_OPERATORS(
            3,
            team -> team.allReduce(1, team.rank() == 2 ? Op.MAX : Op.SUM),
            MismatchException.class,
            "about the operator",
            "rank 2  allReduce(1 INT, MAX)  @allReduce"),
    DIFFERENT_ROOTS_WITHOUT_BLOCKING(
            2,
            team -> {
                team.barrier();
                team.startBroadcast(ints(4), team.rank());
            },
            MismatchException.class,
            "about the root of collective call 2"),
    PARTS_THAT_DO_NOT_ADD_UP(
            2,
            team -> team.gather(ints(3), ints(7), 0),
            MismatchException.class,
            "the parts add up to 6 INT, but the whole on rank 0 has 7 INT",
            "@gather"),
    DIFFERENT_PARTITIONS(
            2,
            team -> team.allGather(ints(1), ints(4), team.rank() == 0 ? Partition.of(1, 3) : Partition.of(3, 1)),
            MismatchException.class,
            "3 INT, but that rank has 1 INT"),
    INTS_AS_DOUBLES(
            2,
            team -> {
                if (team.rank() == 0) team.send(ints(4), 1);
                else team.receive(Span.of(new double[2]), 0);
            },
            MismatchException.class,
            "rank 0  sent 4 INT",
            "rank 1  receive(from 0, tag 0) of 2 DOUBLE (16 bytes) at @receive"),
    AN_OBJECT_AS_BYTES(
            1,
            team -> {
                team.sendObject("text", Codec.string(), 0);
                team.receive(0);
            },
            MismatchException.class,
            "sent an object"),
    TOO_LONG(
            2,
            team -> {
                if (team.rank() == 0) team.send(ints(5000), 1);
                else team.startReceive(ints(4999), 0).await();
            },
            MismatchException.class,
            "sent 5000 INT",
            "of 4999 INT",
            "non-blocking call number 1"),
    A_CAUGHT_MISMATCH(
            2,
            team -> {
                try {
                    team.broadcast(ints(1), team.rank());
                } catch (MismatchException ignored) {
                    // The run must fail all the same.
                }
            },
            MismatchException.class,
            "about the root"),
    A_RANK_THROWS(
            3,
            team -> {
                if (team.rank() == 1) throw new IllegalStateException("out of range");
                if (team.rank() == 0) team.barrier();
                Thread.sleep(600_000);
            },
            RankFailedException.class,
            "rank 1",
            "IllegalStateException: out of range"),
    AN_OPERATOR_THROWS_AND_IS_CAUGHT(
            2,
            team -> {
                try {
                    team.allReduce(1, Op.of("picky", 1, (left, right) -> right.setInt(0, 1 / (left.getInt(0) - 1))));
                } catch (RuntimeException ignored) {
                    // The run must fail all the same.
                }
            },
            RankFailedException.class,
            "ArithmeticException");

    final int ranks;
    final RankProgram program;
    final Class<? extends RondoException> type;
    final List<String> fragments;

    Mistake(int ranks, RankProgram program, Class<? extends RondoException> type, String... fragments) {
        this.ranks = ranks;
        this.program = program;
        this.type = type;
        this.fragments = List.of(fragments);
    }

    public static void main(String[] args) {
        Rondo.run(valueOf(args[0]).program);
    }

    private static Span ints(int count) {
        return Span.of(new int[count]);
    }
}
