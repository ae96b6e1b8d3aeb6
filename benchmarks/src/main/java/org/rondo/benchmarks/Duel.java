package org.rondo.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One case, timed in Rondo's jobs and in a peer's. A virtual machine's cores move nearer and further within seconds, which
 * doubles the time of a message. So all jobs stay alive and take turns of a few milliseconds, and the turn with the median
 * ratio counts. A case's turns are spread over the whole run, so that one disturbance cannot spoil most of them.
 */
public final class Duel {
    private static final int TURNS = 15;
    private static final double BATCH_SECONDS = 0.004;

    /** A job of Rondo's, and the name of its figure. */
    public record Entrant(String label, TimedJob job) {}

    private final String order;
    private final int messagesPerRound;
    private final List<Entrant> entrants;
    private final String peerName;
    private final List<TimedJob> setUps;
    private final List<TimedJob> jobs = new ArrayList<>();
    private final List<Map<TimedJob, Double>> microsOfTurns = new ArrayList<>();
    private int rounds;

    /** Of the peer's {@code setUps}, the one that is hardest to beat counts. */
    public Duel(String order, int messagesPerRound, List<Entrant> entrants, String peerName, List<TimedJob> setUps) {
        this.order = order;
        this.messagesPerRound = messagesPerRound;
        this.entrants = entrants;
        this.peerName = peerName;
        this.setUps = setUps;
        entrants.forEach(entrant -> jobs.add(entrant.job));
        jobs.addAll(setUps);
    }

    public static void fight(List<Duel> duels) throws IOException {
        for (int turn = 0; turn < TURNS; turn++) {
            for (Duel duel : duels) duel.takeTurn();
        }
        for (Duel duel : duels)
            duel.entrants.forEach(entrant -> duel.figureOf(entrant).print());
    }

    /** Returns once the job has warmed up, so that it disturbs no other. */
    public static TimedJob start(List<String> command, Map<String, String> environment) throws IOException {
        TimedJob job = new TimedJob(command, environment);
        job.seconds("heap pingpong 8", 1);
        return job;
    }

    private void takeTurn() throws IOException {
        if (rounds == 0) rounds = roundsOfABatch(roundsOfABatch(4));
        Map<TimedJob, Double> micros = new HashMap<>();
        for (TimedJob job : jobs) micros.put(job, job.seconds(order, rounds) * 1e6 / messagesPerRound);
        microsOfTurns.add(micros);
    }

    /** Enough for the fastest job. It is even, as two buffers and two roots alternate. */
    private int roundsOfABatch(int trialRounds) throws IOException {
        double fastest = Double.MAX_VALUE;
        for (TimedJob job : jobs) fastest = Math.min(fastest, job.seconds(order, trialRounds));
        return 2 * (int) Math.ceil(BATCH_SECONDS / fastest / 2);
    }

    private Figure figureOf(Entrant entrant) {
        return setUps.stream()
                .map(setUp -> Figure.median(microsOfTurns.stream()
                        .map(micros -> new Figure(
                                entrant.label,
                                "us",
                                requireNonNull(micros.get(entrant.job)),
                                peerName,
                                requireNonNull(micros.get(setUp))))
                        .toList()))
                .max(Comparator.comparingDouble(Figure::ratio))
                .orElseThrow();
    }
}
