import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.rondo.DataType;
import org.rondo.Op;
import org.rondo.Rondo;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.Window;

/** A user's program, which plays the scene that its argument names. */
public final class Scenes {
    private static final CountDownLatch ASLEEP = new CountDownLatch(1);
    private static final CountDownLatch PUT = new CountDownLatch(1);

    private Scenes() {}

    public static void main(String[] args) {
        switch (args[0]) {
            case "exitOutsideARun" -> System.exit(0);
            case "terminal" -> IO.println("terminal " + Boolean.getBoolean("rondo.terminal"));
            default -> Rondo.run(team -> play(args[0], team));
        }
    }

    private static void play(String scene, Team team) throws Exception {
        int peer = 1 - team.rank();
        Span word = Span.of(new int[1]);
        team.barrier();
        if (team.rank() == 1) endRank(scene, team);
        switch (scene) {
            case "size" -> IO.println("size " + team.size());
            case "node" -> IO.println("node " + team.node().size());
            case "chooseBesideANap" -> {
                if (team.rank() == 0) team.startReceive(word, peer).cancel();
                else Thread.sleep(500);
            }
            case "deadlock" -> team.receive(word, peer);
            case "mismatch" -> team.allReduce(1, team.rank() == 0 ? Op.SUM : Op.MAX);
            case "nap" -> Thread.sleep(500);
            case "sleep" -> {
                IO.println("asleep");
                Thread.sleep(60_000);
            }
            case "flood" -> {
                while (true) IO.println("y");
            }
            case "sendFirst" -> {
                team.send(word, peer);
                team.receive(word, peer);
            }
            case "putToASleeper" -> putToASleeper(team);
            case "mappings" -> IO.print(Files.readString(Path.of("/proc/self/maps")));
            default -> {}
        }
        team.barrier();
    }

    private static void endRank(String scene, Team team) throws Exception {
        switch (scene) {
            case "throw" -> throw new IllegalStateException("broken");
            case "abort" -> team.abort(7);
            case "exit" -> System.exit(64);
            case "exitWithZero" -> System.exit(0);
            case "killed" ->
                new ProcessBuilder("sh", "-c", "kill -KILL $PPID").start().waitFor();
            default -> {}
        }
    }

    /** On threads. Says how a put reaches a target that stays out of Rondo: only messages need a thread there. */
    private static void putToASleeper(Team team) throws InterruptedException {
        try (Window window = team.window(DataType.INT, 1)) {
            if (team.rank() == 0) {
                ASLEEP.await();
                window.put(Span.of(new int[1]), 1, 0);
                PUT.countDown();
            } else {
                ASLEEP.countDown();
                if (!PUT.await(20, TimeUnit.SECONDS)) throw new IllegalStateException("The put waited");
                boolean served = Thread.getAllStackTraces().keySet().stream()
                        .anyMatch(thread -> thread.getName().equals("rondo-progress"));
                IO.println(served ? "the put was served" : "the put was a copy");
            }
            window.fence();
        }
    }
}
