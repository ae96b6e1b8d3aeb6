package org.rondo.tests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What Linux tells of a process. */
public final class Processes {
    private Processes() {}

    /** The files that a process has mapped shared and writable. */
    public static Stream<Path> filesWrittenBy(ProcessHandle process) {
        return Pattern.compile(" rw-s [^/\n]*(/.*)")
                .matcher(procFile(process, "maps"))
                .results()
                .map(match -> Path.of(match.group(1)));
    }

    public static String procFile(ProcessHandle process, String name) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid(), name));
        } catch (IOException _) {
            return "";
        }
    }

    /** Returns once each has ended, even if nobody reaps it. */
    public static void awaitEnd(List<ProcessHandle> processes) throws InterruptedException {
        for (ProcessHandle process : processes) {
            while (process.isAlive() && !procFile(process, "status").contains("zombie")) Thread.sleep(20);
        }
    }
}
