package org.rondo.benchmarks.work;

import static org.rondo.benchmarks.Commands.join;
import static org.rondo.benchmarks.Commands.outputOf;
import static org.rondo.benchmarks.Commands.rondo;
import static org.rondo.benchmarks.Commands.scratch;

import java.nio.file.Path;
import java.util.List;
import org.rondo.benchmarks.Figure;
import org.rondo.benchmarks.TimedJob;

/** Runs each case and its peers in turn, in fresh processes, and checks that they agree. Arguments choose cases. */
public final class WorkComparison {
    private static final int RANKS = 2;
    private static final int SHORT_ROUNDS = 7;
    private static final int ROUNDS = 3;

    private record Timing(double seconds, long checksum) {
        static Timing of(List<String> command) {
            String[] words = outputOf(command, TimedJob.ENVIRONMENT).strip().split(" ", -1);
            return new Timing(Double.parseDouble(words[0]), Long.parseLong(words[1]));
        }

        void printBeside(String name, String peerName, Timing peer) {
            if (checksum != peer.checksum) throw new IllegalStateException(name + ": " + this + ", but " + peer);
            new Figure(name, "s", seconds, peerName, peer.seconds).print();
        }
    }

    private WorkComparison() {}

    public static void main(String[] args) {
        for (String name : args.length > 0
                ? List.of(args)
                : List.of("route", "route-steps", "empty", "uneven", "sort", "reduce")) {
            for (int round = 0;
                    round < (List.of("sort", "reduce", "empty").contains(name) ? ROUNDS : SHORT_ROUNDS);
                    round++) compare(name);
        }
    }

    private static void compare(String name) {
        Timing own = own(name);
        switch (name) {
            case "route" -> own.printBeside("route 1,000,000 records", "packed by hand", own("by-hand"));
            case "route-steps" -> own.printBeside("route them 20 times", "packed by hand", own("by-hand-steps"));
            case "empty" -> own.printBeside("100,000 empty tasks", "mpi4py.futures", futures());
            case "uneven" ->
                new Figure("400 uneven tasks", "s", own.seconds, "perfect balance", (double) own.checksum / 1e9 / RANKS)
                        .print();
            default -> {
                for (String api : List.of("RDD", "DataFrame"))
                    own.printBeside(name + " 10,000,000 records, beside " + api + "s", "Spark", spark(name, api));
            }
        }
    }

    private static Timing own(String name) {
        return Timing.of(join(
                rondo(RANKS, "processes"),
                "-cp",
                System.getProperty("java.class.path"),
                TimedWork.class.getName(),
                name));
    }

    /** Its first rank only hands out tasks. With a third, it would share a core and be slower. */
    private static Timing futures() {
        return Timing.of(List.of(
                "mpirun.openmpi",
                "--oversubscribe",
                "-n",
                "2",
                "/usr/bin/python3",
                "-m",
                "mpi4py.futures",
                "benchmarks/src/main/python/futures_peer.py"));
    }

    private static Timing spark(String name, String api) {
        Path jars = scratch().resolve("spark");
        if (!jars.toFile().exists())
            outputOf(List.of("mvn", "-B", "-q", "-f", "benchmarks/spark/pom.xml", "dependency:copy-dependencies"));
        return Timing.of(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@benchmarks/spark/jvm-options",
                "-cp",
                jars + "/*",
                "benchmarks/spark/SparkPeer.java",
                name,
                api));
    }
}
