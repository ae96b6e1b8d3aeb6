package org.rondo.tests.simulate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.rondo.*;
import org.rondo.work.Tasks;

/** A correct program that meets every kind of choice, at moments that differ from run to run. It returns what it saw. */
final class Scramble {
    private final Team team;
    private final List<Object> seen = new ArrayList<>();

    private Scramble(Team team) {
        this.team = team;
    }

    static List<Object> run(Team team) {
        Scramble program = new Scramble(team);
        program.wildcards();
        program.polls();
        program.window();
        Tasks.of(team, Codec.of(Integer.class)).map(6, index -> {
            jitter();
            program.seen.add("task " + index);
            return index;
        });
        return program.seen;
    }

    private static void jitter() {
        if (ThreadLocalRandom.current().nextInt(3) == 0)
            LockSupport.parkNanos(ThreadLocalRandom.current().nextInt(300_000));
    }

    private Request[] sendToAll(int tag, int value, int count) {
        Request[] sends = new Request[team.size()];
        for (int to = 0; to < sends.length; to++) {
            jitter();
            int[] data = new int[count];
            data[0] = value;
            sends[to] = team.startSend(Span.of(data), to, tag);
        }
        return sends;
    }

    /** However they are taken, the messages of one sender must come in order. */
    private void wildcards() {
        List<Request> sends = new ArrayList<>();
        for (int number = 0; number < 3; number++) sends.addAll(List.of(sendToAll(0, number, number == 1 ? 3000 : 1)));
        int[][] data = new int[3 * team.size()][3000];
        Request[] receives = new Request[data.length];
        int[] sources = new int[data.length];
        for (int i = 0; i < data.length; i++) {
            jitter();
            Span into = Span.of(data[i]);
            switch (i % 4) {
                case 0 -> sources[i] = team.receive(into, Team.ANY_SOURCE).source();
                case 1 -> receives[i] = team.startReceive(into, Team.ANY_SOURCE);
                case 2 ->
                    receives[i] =
                            team.startReceive(into, team.probe(Team.ANY_SOURCE).source());
                default -> receives[i] = team.claim(Team.ANY_SOURCE).startReceive(into);
            }
        }
        for (int done; (done = Request.awaitAny(receives)) >= 0; seen.add(done))
            sources[done] = receives[done].await().source();
        int[] next = new int[team.size()];
        for (int i = 0; i < data.length; i++) {
            if (data[i][0] != next[sources[i]]++) throw new AssertionError("A message has overtaken another");
        }
        seen.add(Arrays.toString(sources));
        Request.awaitAll(sends.toArray(Request[]::new));
    }

    private void polls() {
        Request[] sends = sendToAll(1, 0, 1);
        Request first = team.startReceive(Span.of(new int[1]), Team.ANY_SOURCE, 1);
        int tries = 0;
        for (int left = team.size() - (first.cancel() ? 0 : 1); left > 0; tries++) {
            jitter();
            Status found = team.tryProbe(Team.ANY_SOURCE, 1).orElse(null);
            if (found == null) continue;
            if (team.receive(Team.ANY_SOURCE, 1).source() != found.source())
                throw new AssertionError("The probe was of another message");
            seen.add(found.source());
            left--;
        }
        first.await();
        for (int left = sends.length; left > 0; tries++) left -= Request.testAny(sends) >= 0 ? 1 : 0;
        for (Request barrier = team.startBarrier(); !barrier.test(); ) tries++;
        seen.add(tries);
    }

    private void window() {
        try (Window window = team.window(DataType.LONG, 2)) {
            jitter();
            seen.add(window.fetchAndAdd(1, 0, 0));
            try (var _ = window.lock(1)) {
                jitter();
                seen.add(window.fetchAndAdd(1, 1, 1));
            }
            window.signal(0);
            for (int i = 0; team.rank() == 0 && i < team.size(); i++) seen.add(window.awaitSignal(Team.ANY_SOURCE));
            window.fence();
        }
    }
}
