package org.rondo.tests.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.function.Executable;
import org.rondo.DataType;
import org.rondo.Op;
import org.rondo.Partition;
import org.rondo.Request;
import org.rondo.Rondo;
import org.rondo.Span;
import org.rondo.Team;

public final class TeamChecks {
    private TeamChecks() {}

    public static void splitOrdersByKeyThenRank(Team team) {
        try (Team half = team.split(team.rank() % 2 - 1, -(team.rank() / 4))) {
            int[] expected = IntStream.concat(
                            IntStream.range(4, team.size()), IntStream.range(0, Math.min(4, team.size())))
                    .filter(rank -> rank % 2 == team.rank() % 2)
                    .toArray();
            assertEquals(team.rank(), expected[half.rank()]);
            assertArrayEquals(
                    expected,
                    half.allGather(Span.of(new int[] {team.rank()})).data().toIntArray());
            int[] sender = new int[1];
            half.send(Span.of(new int[] {team.rank()}), (half.rank() + 1) % half.size());
            int source = half.receive(Span.of(sender), Team.ANY_SOURCE).source();
            assertEquals(expected[source], sender[0]);
        }
    }

    public static void aDuplicateHasSeparateTraffic(Team team) {
        Team copy = team.duplicate();
        int next = (team.rank() + 1) % team.size();
        team.send(Span.of(new int[] {1}), next);
        copy.send(Span.of(new int[] {2}), next);
        assertEquals(2, copy.receive(Team.ANY_SOURCE, Team.ANY_TAG).data().getInt(0));
        assertEquals(1, team.receive(Team.ANY_SOURCE, Team.ANY_TAG).data().getInt(0));
        copy.close();
        copy.close();
        assertThrows(IllegalStateException.class, copy::barrier);
    }

    public static void aSubteamNeedsOnlyItsMembers(Team team) {
        int[] evensBackwards = IntStream.iterate((team.size() - 1) & -2, rank -> rank >= 0, rank -> rank - 2)
                .toArray();
        if (team.rank() % 2 == 0) {
            try (Team evens = team.subteam(evensBackwards)) {
                assertArrayEquals(
                        evensBackwards,
                        evens.allGather(Span.of(new int[] {team.rank()})).data().toIntArray());
                for (int rank = 0; rank < evens.size(); rank++)
                    assertEquals(evensBackwards[rank], evens.translate(rank, team));
                for (int rank = 0; rank < team.size(); rank++) {
                    assertEquals(
                            rank % 2 == 0 ? evens.size() - 1 - rank / 2 : Team.NO_RANK, team.translate(rank, evens));
                }
            }
        }
        // The ranks that made no subteam must still agree with the others on a new team.
        try (Team copy = team.duplicate()) {
            assertEquals(team.size(), copy.allReduce(1, Op.SUM));
        }
    }

    public static void badListsOfRanksAreRefused(Team team) {
        assertThrows(IllegalArgumentException.class, team::subteam);
        assertThrows(IllegalArgumentException.class, () -> team.subteam(team.rank(), team.rank()));
        assertThrows(IllegalArgumentException.class, () -> team.subteam(team.rank(), team.size()));
        assertThrows(IllegalArgumentException.class, () -> team.translate(team.size(), team));
        assertEquals(Team.NO_RANK, team.translate(Team.NO_RANK, team));
        Rondo.threads(1).run(inner -> assertThrows(IllegalArgumentException.class, () -> inner.translate(0, team)));
    }

    public static void aRankMayStayOutOfASplit(Team team) {
        Optional<Team> workers = team.splitIf(team.rank() > 0, Integer.MIN_VALUE, -team.rank());
        assertEquals(team.rank() > 0, workers.isPresent());
        workers.ifPresent(joined -> {
            assertEquals(team.size() - 1 - team.rank(), joined.rank());
            assertEquals(team.size() - 1, joined.allReduce(1, Op.SUM));
        });
        assertEquals(Optional.empty(), team.splitIf(false, 0, 0));
    }

    public static void teamsComeAndGo(Team team) {
        for (int round = 0; round < 200; round++) {
            try (Team part = team.split((team.rank() + round) % 3, 0);
                    Team copy = part.duplicate()) {
                assertEquals(part.size() * round, copy.allReduce(round, Op.SUM));
            }
        }
    }

    public static void hundredsOfTeamsLiveAtOnce(Team team) {
        List<Team> copies =
                IntStream.range(0, 500).mapToObj(_ -> team.duplicate()).toList();
        for (Team copy : copies) assertEquals(team.size(), copy.allReduce(1, Op.SUM));
        copies.forEach(Team::close);
    }

    public static void aNodeIsTheRanksOfOneHost(Team team) throws IOException {
        int host = Files.readString(Path.of("/proc/sys/kernel/hostname")).hashCode();
        int[] hosts = team.allGather(Span.of(new int[] {host})).data().toIntArray();
        try (Team node = team.node()) {
            assertArrayEquals(
                    IntStream.range(0, team.size())
                            .filter(rank -> hosts[rank] == host)
                            .toArray(),
                    node.allGather(Span.of(new int[] {team.rank()})).data().toIntArray());
        }
    }

    public static void allocatedSpansAreZeroedAlignedAndMortal(Team team) {
        for (int count : new int[] {0, 1, 1000, 1000, 100_000, 100_000}) {
            Span span = team.allocate(DataType.LONG, count);
            assertEquals(0, span.segment().address() % 64);
            assertArrayEquals(new long[count], span.toLongArray());
            span.segment().fill((byte) -1);
            Span view = span.slice(count / 2, count - count / 2);
            team.free(span);
            assertThrows(IllegalStateException.class, () -> team.send(view, 0));
            assertThrows(IllegalStateException.class, () -> team.free(span));
            if (count > 0) assertThrows(IllegalStateException.class, () -> view.getLong(0));
        }
        Span used = team.allocate(DataType.INT, 4);
        Request receive = team.startReceive(used.slice(1, 1), Team.ANY_SOURCE);
        assertThrows(IllegalStateException.class, () -> team.free(used));
        receive.cancel();
        team.free(used);
        assertThrows(IllegalStateException.class, () -> team.allocate(DataType.BYTE, 1L << 50));
    }

    /** Had any of them sent something, the last call would not match. */
    public static void badArgumentsAreRefusedLocally(Team team) {
        int size = team.size();
        Span four = Span.of(new int[4 * size]);
        Span other = Span.of(new int[4 * size]);
        Span readOnly = Span.of(MemorySegment.ofArray(new int[4 * size]).asReadOnly(), DataType.INT);
        List<Executable> mistakes = List.of(
                () -> team.send(four, size),
                () -> team.send(four, -1),
                () -> team.send(four, Team.ANY_SOURCE),
                () -> team.send(four, 0, -1),
                () -> team.startSend(four, 0, Team.ANY_TAG),
                () -> team.receive(four, -1),
                () -> team.receive(readOnly, 0),
                () -> team.startReceive(four, 0, -5),
                () -> team.probe(size),
                () -> team.sendReceive(four, 0, other, size),
                () -> team.broadcast(four, size),
                () -> team.gather(four, other, Team.NO_RANK),
                () -> team.allReduce(four, other.slice(0, 1), Op.SUM),
                () -> team.allReduce(four, other.as(DataType.FLOAT), Op.SUM),
                () -> team.allReduce(four, readOnly, Op.SUM),
                () -> team.allReduce(four.slice(0, 2), four.slice(1, 2), Op.SUM),
                () -> team.scan(four.blocks(0, 2, 1, 2), four.slice(1, 2), Op.SUM),
                () -> team.allReduce(1.0, Op.XOR),
                () -> team.allGather(four, other.slice(0, 1)),
                () -> team.allGather(four.slice(0, 4), other, Partition.even(4L * size, size + 1)),
                () -> team.allGather(four.slice(0, 3), other, Partition.even(4L * size, size)),
                () -> team.allToAll(four, Partition.even(1, size)),
                () -> team.allocate(DataType.INT, -1),
                () -> team.free(four));
        if (team.rank() == 0) {
            for (Executable mistake : mistakes) assertThrows(IllegalArgumentException.class, mistake);
            assertThrows(NullPointerException.class, () -> team.send(null, 0));
            assertThrows(NullPointerException.class, () -> team.reduce(four, null, Op.SUM, 0));
        }
        assertEquals(size, team.allReduce(1, Op.SUM));
    }
}
