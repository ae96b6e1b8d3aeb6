package org.rondo.supervise;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ForkJoinWorkerThread;

/** What can be told from outside about whether a platform thread will go on. */
enum ThreadState {
    /** It serves the JVM or Rondo, and runs no code of the program's. */
    SERVICE,
    /** It has ended, or belongs to a fork-join pool that is seen to have no task, and none scheduled. */
    IDLE,
    /** Only another thread can wake it, as with a task for its pool. */
    BLOCKED,
    /** It computes, sleeps, or waits for input or with a time limit. */
    ACTIVE;

    private static final Set<String> SERVICES = Set.of(
            "Common-Cleaner",
            "DestroyJavaVM",
            "VirtualThread-unblocker",
            "junit-jupiter-timeout-watcher",
            "rondo-input",
            "rondo-progress",
            "rondo-signal-guard",
            "rondo-tasks-progress",
            "rondo-watchdog");

    private static final List<String> TEST_RUNNERS = List.of(
            "org.junit.platform.", "org.junit.jupiter.engine.", "org.junit.runner", "org.junit.internal.runners.");

    private static final String THREAD_POOL = "java.util.concurrent.ThreadPoolExecutor";

    /** Whether it is a service, as far as that shows without its stack. The JVM's own are in the topmost group. */
    static boolean isService(Thread thread) {
        ThreadGroup group = thread.getThreadGroup();
        return (group != null && group.getParent() == null) || SERVICES.contains(thread.getName());
    }

    /**
     * Virtual threads cannot be listed, but they show: one that can run keeps its scheduler's pool busy, and one that
     * sleeps or reads keeps a timer or a poller active.
     */
    static ThreadState of(Thread thread, StackTraceElement[] stack) {
        if (has(stack, "jdk.internal.ref.CleanerImpl", "run")) return SERVICE;
        Thread.State state = thread.getState();
        if (state == Thread.State.TERMINATED) return IDLE;
        if (thread instanceof ForkJoinWorkerThread worker) {
            if (has(stack, "java.util.concurrent.ForkJoinPool", "awaitWork")) {
                return worker.getPool().hasQueuedSubmissions() || state == Thread.State.RUNNABLE ? ACTIVE : IDLE;
            }
            // A carrier is said to wait while a virtual thread runs on it.
            if (isCarrier(thread)) return ACTIVE;
        }
        if (state == Thread.State.RUNNABLE) return ACTIVE;
        boolean timed = state == Thread.State.TIMED_WAITING;
        if (isTimer(stack)) return timed ? ACTIVE : IDLE;
        if (closesPool(stack)) return BLOCKED;
        return timed && (!isBetweenTasks(stack) || isScheduler(stack)) ? ACTIVE : BLOCKED;
    }

    /** Whether it does work that any thread may have given it. */
    static boolean servesOthers(Thread thread, StackTraceElement[] stack) {
        return thread instanceof ForkJoinWorkerThread
                || isTimer(stack)
                || isScheduler(stack)
                || has(stack, "java.util.TimerThread", "mainLoop")
                || (has(stack, THREAD_POOL, "runWorker") && !isBetweenTasks(stack));
    }

    /** Whether it runs a test, or waits for one. */
    static boolean isTestRunner(StackTraceElement[] stack) {
        for (StackTraceElement frame : stack) {
            if (TEST_RUNNERS.stream().anyMatch(frame.getClassName()::startsWith)) return true;
        }
        return false;
    }

    static boolean isCarrier(Thread thread) {
        return thread.getClass().getName().equals("jdk.internal.misc.CarrierThread");
    }

    /** Whether it keeps the time for a fork-join pool, and so for sleeping virtual threads. */
    static boolean isTimer(StackTraceElement[] stack) {
        return has(stack, "java.util.concurrent.DelayScheduler", "run");
    }

    /** That waits for a day at a time, for ever. */
    private static boolean closesPool(StackTraceElement[] stack) {
        return has(stack, "java.util.concurrent.ExecutorService", "close")
                || has(stack, "java.util.concurrent.ThreadPerTaskExecutor", "close");
    }

    private static boolean isBetweenTasks(StackTraceElement[] stack) {
        return has(stack, THREAD_POOL, "getTask");
    }

    private static boolean isScheduler(StackTraceElement[] stack) {
        String queue = "java.util.concurrent.ScheduledThreadPoolExecutor$DelayedWorkQueue";
        return has(stack, queue, "take") || has(stack, queue, "poll");
    }

    private static boolean has(StackTraceElement[] stack, String type, String method) {
        for (StackTraceElement frame : stack) {
            if (frame.getMethodName().equals(method) && frame.getClassName().equals(type)) return true;
        }
        return false;
    }
}
