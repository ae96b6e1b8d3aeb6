package org.rondo.tests.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.rondo.Request;
import org.rondo.Span;
import org.rondo.Team;

/**
 * Messages that are received in another order than they were sent in, by every kind of call. No two between the same
 * ranks have the same size, so an arrow is right if its ends agree on the size.
 */
final class Traffic {
    private static final int TAGS = 3;
    private static final int PER_TAG = 4;
    private static final int PING_PONGS = 20;
    private static final int LARGE_BYTES = 200_000;

    private final Team team;
    private final int firstSize;

    private Traffic(Team team, int firstSize) {
        this.team = team;
        this.firstSize = firstSize;
    }

    static int messages(int ranks) {
        return 2 * ranks * ranks * TAGS * PER_TAG + 2 * PING_PONGS;
    }

    /** {@code round} keeps the sizes of different runs apart. */
    static void run(Team team, int round) {
        Traffic straight = new Traffic(team, 1000 * round + 100);
        Traffic reversed = new Traffic(team.split(0, -team.rank()), 1000 * round + 200);
        List<Request> sends = new ArrayList<>();
        for (int index = 0; index < TAGS * PER_TAG; index++) {
            straight.sendToAll(index, sends);
            reversed.sendToAll(index, sends);
        }
        reversed.receiveAll();
        straight.receiveAll();
        Request.awaitAll(sends.toArray(Request[]::new));
        team.barrier();
        for (int turn = 0; turn < 2 * PING_PONGS && team.rank() < 2; turn++) {
            Span ball = Span.of(new byte[1000 * round + turn]);
            if (team.rank() == turn % 2) team.send(ball, 1 - team.rank());
            else team.receive(ball, 1 - team.rank());
        }
    }

    private void sendToAll(int index, List<Request> sends) {
        Span data = Span.of(new byte[firstSize + index + (index % 5 == 0 ? LARGE_BYTES : 0)]);
        for (int to = 0; to < team.size(); to++) {
            sends.add(
                    index % 4 == 1
                            ? team.startSendSynchronous(data, to, index % TAGS)
                            : team.startSend(data, to, index % TAGS));
        }
    }

    private void receiveAll() {
        Request[] posted = new Request[PER_TAG * team.size()];
        for (int i = 0; i < posted.length; i++) posted[i] = team.startReceive(room(), Team.ANY_SOURCE, 2);
        for (int i = 0; i < posted.length; i++) team.receive(room(), i % team.size(), 1);
        for (int i = 0; i < posted.length; i++) team.receive(Team.ANY_SOURCE, Team.ANY_TAG);
        posted[posted.length - 1].await();
        while (!posted[1].test()) Thread.onSpinWait();
        while (Request.awaitAny(posted) >= 0) {
            // Each once.
        }
    }

    private static Span room() {
        return Span.of(new byte[LARGE_BYTES + 10_000]);
    }

    static void check(Timeline timeline, int arrows) {
        assertThat(timeline.arrows).hasSize(arrows).allSatisfy(arrow -> {
            assertThat(arrow.send().number("to")).isEqualTo(arrow.receive().rank());
            assertThat(arrow.receive().number("from")).isEqualTo(arrow.send().rank());
            assertThat(arrow.receive().number("tag")).isEqualTo(arrow.send().number("tag"));
            assertThat(arrow.receive().number("bytes")).isEqualTo(arrow.send().number("bytes"));
        });
    }
}
