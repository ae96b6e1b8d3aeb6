package org.rondo.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.rondo.Rondo;
import org.rondo.tests.Command;

/** What only a job of processes has. */
class ProcessesTest {
    @Test
    void aRankThatExitsBeforeJoiningIsNamed() {
        assertThat(Command.job("processes", 2, Faults.class)
                        .with("exit early", 3)
                        .run()
                        .exited(3)
                        .err())
                .matches("Rank 1 called System.exit\\(3\\) at Faults.java:\\d+\\.\n");
    }

    @Test
    void aRankThatLeavesQuietlyBeforeJoiningIsNotWaitedForEver() {
        assertThat(Command.job("processes", 2, Faults.class)
                        .with("exit early", 0)
                        .run()
                        .exited(1)
                        .err())
                .contains("Deadlock", "rank 1");
    }

    @Test
    void boundRanksGetCoresOfTheirOwn() {
        int ranks = Math.min(Runtime.getRuntime().availableProcessors(), 2);
        List<String> lines = Command.job("processes", ranks, Placement.class, "--bind")
                .run()
                .succeeded()
                .lines();
        assertThat(lines).hasSize(ranks).doesNotHaveDuplicates();
    }

    @Test
    void aDebuggedRankWaitsOnLoopbackWhileNoOtherHasASocket() throws Exception {
        Command command = Command.job("processes", 2, Placement.class, "--debug", 1, "--debug-port", 0, "--tag-output");
        try (Command.Running job =
                command.start().awaitOutput("[1] Listening for transport").awaitOutput("\n")) {
            int port = Integer.parseInt(job.out().replaceAll("(?s).*address: (\\d+).*", "$1"));
            List<ProcessHandle> processes = Stream.concat(job.handle().children(), Stream.of(job.handle()))
                    .toList();
            assertThat(processes.stream().flatMap(ProcessesTest::networkAddresses))
                    .containsExactly("0100007F:%04X".formatted(port));
            attach(port).dispose();
            assertThat(job.await().succeeded().out()).contains("[0] Cpus", "[1] Cpus");
        }
    }

    private static VirtualMachine attach(int port) throws Exception {
        AttachingConnector connector = Bootstrap.virtualMachineManager().attachingConnectors().stream()
                .filter(candidate -> candidate.name().endsWith("SocketAttach"))
                .findFirst()
                .orElseThrow();
        Map<String, Connector.Argument> arguments = connector.defaultArguments();
        arguments.get("hostname").setValue("127.0.0.1");
        arguments.get("port").setValue(Integer.toString(port));
        return connector.attach(arguments);
    }

    /** The local addresses of a process's TCP and UDP sockets, as the kernel writes them. */
    private static Stream<String> networkAddresses(ProcessHandle process) {
        String script = "for inode in $(readlink /proc/$1/fd/* | sed -n 's/^socket:.\\([0-9]*\\)./\\1/p'); do "
                + "cat /proc/net/{tcp,udp}* | awk -v inode=$inode '$10 == inode { print $2 }'; done";
        return Command.of(process.pid()).inShell(script).run().exited(0).lines().stream();
    }

    static final class Placement {
        public static void main(String[] args) {
            Rondo.run(team -> {
                team.barrier();
                for (String line : Files.readAllLines(Path.of("/proc/thread-self/status"))) {
                    if (line.startsWith("Cpus_allowed_list")) IO.println(line);
                }
            });
        }
    }
}
