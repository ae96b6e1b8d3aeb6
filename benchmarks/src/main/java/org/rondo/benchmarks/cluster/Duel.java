package org.rondo.benchmarks.cluster;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.rondo.benchmarks.Figure;
import org.rondo.benchmarks.TimedJob;

/**
 * One case, timed in two jobs. A virtual machine's cores move nearer and further within seconds, which doubles the time
 * of a message. So both jobs stay alive and take turns of a few milliseconds, and the turn with the median ratio counts.
 * A case's turns are spread over the whole run, so that one disturbance cannot spoil most of them.
 */
final class Duel {
    private static final int TURNS = 15;
    private static final double BATCH_SECONDS = 0.004;

    private final TimedJob rondo;
    private final TimedJob peer;
    private final String peerName;
    private final String order;
    private final String label;
    private final double toMicros;
    private final List<Figure> turns = new ArrayList<>();
    private int rounds;

    private Duel(TimedJob rondo, TimedJob peer, String peerName, String order, String label) {
        this.rondo = rondo;
        this.peer = peer;
        this.peerName = peerName;
        this.order = order;
        this.label = label;
        this.toMicros = label.startsWith("pingpong") ? 0.5e6 : 1e6;
    }

    /** Ping-pong and all-reduce of 8 B and 1 MiB. Each label ends in the {@code remark}. */
    static List<Duel> of(TimedJob rondo, TimedJob peer, String peerName, String remark) {
        List<Duel> duels = new ArrayList<>();
        TimedRank.forAll((memory, name, bytes) -> {
            if (bytes == Double.BYTES && memory.equals("allocated")) return;
            String label = name + " " + Figure.size(bytes) + ", " + memory + remark;
            duels.add(new Duel(rondo, peer, peerName, memory + " " + name + " " + bytes, label));
        });
        return duels;
    }

    static void fight(List<Duel> duels) throws IOException {
        for (int turn = 0; turn < TURNS; turn++) {
            for (Duel duel : duels) duel.takeTurn();
        }
        for (Duel duel : duels) Figure.median(duel.turns).print();
    }

    /** Returns once the job has warmed up, so that it disturbs no other. */
    static TimedJob start(List<String> command, Map<String, String> environment) throws IOException {
        TimedJob job = new TimedJob(command, environment);
        job.seconds("heap pingpong 8", 1);
        return job;
    }

    private void takeTurn() throws IOException {
        if (rounds == 0) rounds = roundsOfABatch(roundsOfABatch(4));
        double ours = rondo.seconds(order, rounds) * toMicros;
        turns.add(new Figure(label, "us", ours, peerName, peer.seconds(order, rounds) * toMicros));
    }

    private int roundsOfABatch(int trialRounds) throws IOException {
        return (int) (BATCH_SECONDS / peer.seconds(order, trialRounds)) + 1;
    }
}
