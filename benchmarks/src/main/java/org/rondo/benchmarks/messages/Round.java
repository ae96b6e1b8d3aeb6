package org.rondo.benchmarks.messages;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rondo.benchmarks.Figure;

/** One run of a contender: in each case, the median of its passes. Contenders take turns, round by round. */
final class Round {
    static final int COUNT = 3;

    private final Map<String, Double> micros = new LinkedHashMap<>();

    private Round() {}

    /** Takes the lines of the form {@code case bytes microseconds}. */
    static Round of(String output) {
        Map<String, List<Double>> passes = new LinkedHashMap<>();
        for (String line : output.lines()
                .filter(text -> text.matches("[a-z]+ \\d+ [\\d.]+"))
                .toList()) {
            String[] words = line.split(" ", -1);

            passes.computeIfAbsent(nameOf(words[0], Long.parseLong(words[1])), _ -> new ArrayList<>())
                    .add(Double.valueOf(words[2]));
        }
        Round round = new Round();
        passes.forEach((name, times) ->
                round.micros.put(name, times.stream().sorted().toList().get(times.size() / 2)));
        return round;
    }

    static String nameOf(String call, long bytes) {
        return bytes == 0 ? call : call + " " + Figure.size(bytes);
    }

    /** In each case, the time of a peer's fastest set-up. */
    static Round fastestOf(List<String> outputs) {
        Round fastest = new Round();
        for (String output : outputs)
            of(output).micros.forEach((name, time) -> fastest.micros.merge(name, time, Math::min));
        return fastest;
    }

    /** Prints the cases that the peer has. */
    void printBeside(Round peer, String mode, String peerName) {
        if (peer.micros.isEmpty()) throw new IllegalStateException(peerName + " measured nothing");
        peer.micros.forEach((name, time) ->
                new Figure(name + ", " + mode, "us", requireNonNull(micros.get(name), name), peerName, time).print());
    }
}
