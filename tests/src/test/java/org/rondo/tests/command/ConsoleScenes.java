package org.rondo.tests.command;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.rondo.Op;
import org.rondo.Rondo;
import org.rondo.Team;

/** The programs of the {@link ConsoleContract}. The first argument chooses one. */
public final class ConsoleScenes {
    static final int LINES = 2000;

    private ConsoleScenes() {}

    static String filler(int rank, int line) {
        return Character.toString('a' + rank).repeat(line % 2 == 0 ? 9000 : line % 7);
    }

    public static void main(String[] args) throws ReflectiveOperationException, InterruptedException {
        List<String> rest = List.of(args).subList(1, args.length);
        if (args[0].equals("usage")) System.exit(Integer.parseInt(args[1]));
        if (args[0].equals("signals")) for (String name : rest) announce(name);
        AtomicBoolean hasRankZero = new AtomicBoolean();
        Rondo.run(team -> {
            if (team.rank() == 0) hasRankZero.set(true);
            play(args[0], rest, team);
        });
        if (args[0].equals("virtualExit"))
            Thread.startVirtualThread(() -> System.exit(0)).join();
        if (args[0].equals("afterRun") && hasRankZero.get()) {
            Thread.sleep(300);
            IO.println("ready");
            Thread.sleep(Long.MAX_VALUE);
        }
    }

    /** Naming the class would draw a warning. */
    private static void announce(String name) throws ReflectiveOperationException {
        Class<?> signal = Class.forName("sun.misc.Signal");
        Class<?> handler = Class.forName("sun.misc.SignalHandler");
        Object printer =
                Proxy.newProxyInstance(ConsoleScenes.class.getClassLoader(), new Class<?>[] {handler}, (_, _, _) -> {
                    IO.println("got " + name);
                    return null;
                });
        signal.getMethod("handle", signal, handler)
                .invoke(null, signal.getConstructor(String.class).newInstance(name), printer);
    }

    private static void outlast(long pid) {
        ProcessHandle.of(pid).ifPresent(other -> other.onExit().join());
        for (String line : List.of("alone", "done")) {
            new CompletableFuture<>()
                    .completeOnTimeout(line, 500, TimeUnit.MILLISECONDS)
                    .thenAccept(IO::println)
                    .join();
        }
    }

    private static void play(String scene, List<String> arguments, Team team) throws IOException, InterruptedException {
        int rank = team.rank();
        switch (scene) {
            case "flood" -> {
                for (int i = 0; i < LINES; i++) {
                    System.out.print(rank + " " + i + " ");
                    System.out.println(filler(rank, i));
                }
            }
            case "both" -> {
                Thread.ofPlatform().start(() -> IO.println("out " + rank)).join();
                System.err.println("err " + rank);
                IO.print("last " + rank);
            }
            case "outlast" -> {
                long first = team.broadcast(ProcessHandle.current().pid(), 0);
                if (rank == 1) Runtime.getRuntime().addShutdownHook(new Thread(() -> outlast(first)));
            }
            case "prompt" -> {
                if (rank == 0) IO.print("Name? ");
                Thread.sleep(Long.MAX_VALUE);
            }
            case "bytes" -> {
                byte[] input = System.in.readAllBytes();
                IO.println(rank + " " + input.length + " " + Arrays.hashCode(input));
            }
            case "descriptor" -> {
                if (rank == 0) new FileInputStream(FileDescriptor.in).transferTo(System.out);
            }
            case "readln" -> {
                String first = IO.readln();
                team.barrier();
                String second = rank == 1 ? IO.readln() : null;
                team.barrier();
                IO.println(rank + " " + first + " " + (rank == 0 ? IO.readln() : second));
            }
            case "endless" -> {
                while (true) IO.println("y");
            }
            case "size" -> {
                // Time for a launcher to take input that is not its own.
                Thread.sleep(100);
                int size = team.allReduce(1, Op.SUM);
                if (rank == 0) IO.println("a job of " + size + (arguments.isEmpty() ? "" : " " + arguments));
            }
            case "variable" -> IO.println(rank + " " + System.getenv(arguments.getFirst()));
            case "exit" -> {
                if (rank == 1) System.exit(Integer.parseInt(arguments.getFirst()));
                team.barrier();
            }
            case "child" -> {
                if (rank == 0)
                    IO.println("status "
                            + new ProcessBuilder(arguments).inheritIO().start().waitFor());
            }
            case "save" -> {
                long nanos = Long.parseLong(arguments.get(rank)) * 1_000_000;
                Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                    LockSupport.parkNanos(nanos);
                    IO.println("saved " + rank);
                }));
                idle(team, Long.MAX_VALUE);
            }
            case "virtualExit" -> team.barrier();
            case "afterRun" -> {
                if (rank == 0) {
                    IO.readln();
                    System.in.close();
                }
            }
            case "floodAndSave" -> {
                Runtime.getRuntime()
                        .addShutdownHook(new Thread(() -> new File(arguments.getFirst(), "saved" + rank).mkdir()));
                team.barrier();
                new File(arguments.getFirst(), "ready").mkdir();
                while (true) {
                    IO.println(filler(rank, 0));
                    Thread.sleep(1);
                }
            }
            case "signals" -> idle(team, Long.MAX_VALUE);
            case "brief" -> idle(team, 1500);
            default -> throw new IllegalArgumentException(scene);
        }
    }

    private static void idle(Team team, long millis) throws InterruptedException {
        team.barrier();
        if (team.rank() == 0) IO.println("ready");
        Thread.sleep(millis);
        team.barrier();
    }
}
