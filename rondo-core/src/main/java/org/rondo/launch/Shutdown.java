package org.rondo.launch;

import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.rondo.fault.CallSite;

/**
 * Why the JVM is shutting down.
 *
 * @param status what the program passed to {@code System.exit}, if that is known
 * @param site the line of that call, or empty
 */
record Shutdown(Cause cause, @Nullable Integer status, String site) {
    enum Cause {
        MAIN_ENDED,
        EXIT_CALLED,
        SIGNAL
    }

    /**
     * A shutdown hook is not told the exit status, and launchers mangle that of a rank which leaves early. But {@link
     * Runtime#exit} logs it, before any hook starts.
     */
    private static final class ExitLog extends Handler {
        private static final Pattern STATUS = Pattern.compile("-?\\d+");

        @Override
        public void publish(LogRecord entry) {
            Matcher number = STATUS.matcher(String.valueOf(entry.getMessage()));
            if (loggedStatus == null && number.find()) loggedStatus = Integer.valueOf(number.group());
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }

    /** Loggers are held weakly. */
    private static @Nullable Logger exitLogger;

    private static volatile @Nullable Integer loggedStatus;

    /** This starts the JDK's logging, so it should come after the program has had its chance to configure that. */
    static synchronized void listenForExit() {
        if (exitLogger != null) return;
        exitLogger = Logger.getLogger("java.lang.Runtime");
        if (!exitLogger.isLoggable(Level.FINE)) {
            exitLogger.setUseParentHandlers(false);
            exitLogger.setLevel(Level.FINE);
        }
        exitLogger.addHandler(new ExitLog());
    }

    /** To be called from a shutdown hook, while the thread that began the shutdown waits for it. */
    static Shutdown inspect() {
        Cause cause = Cause.EXIT_CALLED;
        for (var thread : Thread.getAllStackTraces().entrySet()) {
            for (StackTraceElement frame : thread.getValue()) {
                switch (frame.getClassName() + "." + frame.getMethodName()) {
                    case "java.lang.Runtime.exit" -> {
                        return new Shutdown(
                                Cause.EXIT_CALLED,
                                loggedStatus,
                                CallSite.of(thread.getKey()).site());
                    }
                    case "java.lang.Shutdown.shutdown" -> cause = Cause.MAIN_ENDED;
                    case "java.lang.Shutdown.exit" -> cause = Cause.SIGNAL;
                    default -> {}
                }
            }
        }
        // A virtual thread that calls exit is on no list.
        return new Shutdown(cause, loggedStatus, "");
    }

    boolean isError() {
        return status != null && status != 0;
    }

    /** The job's exit status, if this shutdown makes it fail. */
    int failureStatus() {
        return status == null || status == 0 ? 1 : status;
    }

    /** Such as {@code called System.exit(3) at Halo.java:21}. */
    String describe() {
        if (cause != Cause.EXIT_CALLED) return "ended its program";
        return "called System.exit" + (status == null ? "" : "(" + status + ")") + CallSite.at(site);
    }
}
