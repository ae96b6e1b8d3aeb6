package org.rondo.tests.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.rondo.Codec;
import org.rondo.ObjectMessage;
import org.rondo.ObjectRequest;
import org.rondo.Request;
import org.rondo.Team;

/** Objects in messages and collectives. */
public final class ObjectChecks {
    private record Parcel(int rank, List<Object> contents) implements Serializable {}

    private static final Codec<Parcel> PARCELS = Codec.serializable(Parcel.class);

    private ObjectChecks() {}

    public static void objectsOfAnySizeArriveWithTheirSourceAndTag(Team team) {
        int next = (team.rank() + 1) % team.size();
        int previous = (team.rank() + team.size() - 1) % team.size();
        for (int length : new int[] {0, 1, 100, 300_000}) {
            String expected = text(previous, length);
            ObjectRequest<String> posted = team.startReceiveObject(Codec.string(), Team.ANY_SOURCE, 1);
            team.sendObject(text(team.rank(), length), Codec.string(), next, 1);
            assertEquals(expected, posted.await().value());
            assertEquals(previous, posted.await().source());
            Request send = team.startSendObject(text(team.rank(), length), Codec.string(), next, 2);
            ObjectMessage<String> message = team.receiveObject(Codec.string(), previous, Team.ANY_TAG);
            send.await();
            assertEquals(expected, message.value());
            assertEquals(2, message.tag());
        }
    }

    public static void anObjectIsCopiedWhenItsSendStarts(Team team) {
        Parcel parcel = new Parcel(team.rank(), new ArrayList<>(List.of("kept")));
        Request send = team.startSendObject(parcel, PARCELS, team.rank());
        parcel.contents().clear();
        assertEquals(
                List.of("kept"),
                team.receiveObject(PARCELS, team.rank()).value().contents());
        send.await();
    }

    public static void collectivesCarryObjectsOfUnequalSizes(Team team) {
        int root = team.size() / 2;
        boolean isRoot = team.rank() == root;
        List<Parcel> all = IntStream.range(0, team.size())
                .mapToObj(rank -> new Parcel(rank, List.of(text(rank, rank * 9000))))
                .toList();
        Parcel own = all.get(team.rank());
        assertEquals(all.get(root), team.broadcastObject(isRoot ? own : null, PARCELS, root));
        assertEquals(isRoot ? all : List.of(), team.gatherObjects(own, PARCELS, root));
        assertEquals(all, team.allGatherObjects(own, PARCELS));
        assertEquals(own, team.scatterObjects(isRoot ? all : null, PARCELS, root));
        assertEquals(Collections.nCopies(team.size(), ""), team.allGatherObjects("", Codec.string()));
    }

    public static void aValueThatCannotBeEncodedIsNamedAndNothingIsSent(Team team) {
        Parcel bad = new Parcel(0, List.of(new Object()));
        ReductionChecks.assertRefused(() -> team.sendObject(bad, PARCELS, 0), "java.lang.Object is not Serializable");
        team.barrier();
        assertEquals(Optional.empty(), team.tryProbe(Team.ANY_SOURCE, Team.ANY_TAG));
    }

    private static String text(int rank, int length) {
        return Character.toString('α' + rank).repeat(length);
    }
}
