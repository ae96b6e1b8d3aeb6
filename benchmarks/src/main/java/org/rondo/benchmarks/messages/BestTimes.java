package org.rondo.benchmarks.messages;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import org.rondo.benchmarks.Figure;

/**
 * One contender's best time in each case. Contenders take turns and keep their best round, because on a virtual machine
 * two cores share a cache only some of the time, which moves every figure threefold.
 */
final class BestTimes {
    static final int ROUNDS = 3;

    private final Map<String, Double> micros = new LinkedHashMap<>();

    /** Takes the lines of the form {@code case bytes microseconds}. */
    void take(String output) {
        for (String line : output.lines()
                .filter(text -> text.matches("[a-z]+ \\d+ [\\d.]+"))
                .toList()) {
            String[] words = line.split(" ", -1);
            long bytes = Long.parseLong(words[1]);
            micros.merge(
                    bytes == 0 ? words[0] : words[0] + " " + Figure.size(bytes), Double.valueOf(words[2]), Math::min);
        }
    }

    /** Prints the cases that the peer has. */
    void printBeside(BestTimes peer, String mode, String peerName) {
        if (peer.micros.isEmpty()) throw new IllegalStateException(peerName + " measured nothing");
        peer.micros.forEach((name, time) ->
                new Figure(name + ", " + mode, "us", requireNonNull(micros.get(name), name), peerName, time).print());
    }
}
