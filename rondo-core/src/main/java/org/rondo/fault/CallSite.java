package org.rondo.fault;

import java.util.Set;

/** Finds the user's source line on a stack. */
public final class CallSite {
    /** The packages under {@code org.rondo} that hold no user code. */
    private static final Set<String> OWN_PACKAGES = Set.of(
            "bridge",
            "cli",
            "codec",
            "collective",
            "fault",
            "files",
            "gate",
            "io",
            "launch",
            "linalg",
            "matching",
            "memory",
            "mesh",
            "mpi",
            "nativelib",
            "opencl",
            "reduce",
            "runtime",
            "shm",
            "simulate",
            "spi",
            "supervise",
            "trace",
            "window",
            "work");

    private static final String ROOT = "org.rondo";

    private CallSite() {}

    /** The line from which this thread called Rondo, such as {@code Halo.java:21}; empty if there is none. */
    public static String here() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (!isRondo(frame) && !isPlatform(frame)) return line(frame);
        }
        return "";
    }

    /** What another thread is doing. */
    public static Wait of(Thread thread) {
        Wait seen = Wait.RUNNING;
        for (StackTraceElement frame : thread.getStackTrace()) {
            if (isRondo(frame)) seen = Wait.of(Wait.Kind.OTHER, frame.getMethodName());
            else if (!isPlatform(frame)) return seen.at(line(frame));
        }
        return thread.isAlive() ? Wait.RUNNING : Wait.FINISHED;
    }

    /** Such as {@code thread "server"}. */
    public static String name(Thread thread) {
        String name = thread.getName();
        return name.isEmpty()
                ? "thread #" + thread.threadId()
                : "thread \"" + name.replaceAll("\\p{Cntrl}", " ") + "\"";
    }

    /** A line as the end of a sentence. */
    public static String at(String site) {
        return site.isEmpty() ? "" : " at " + site;
    }

    private static String line(StackTraceElement frame) {
        if (frame.getFileName() == null) return frame.getClassName() + "." + frame.getMethodName();
        return frame.getFileName() + (frame.getLineNumber() > 0 ? ":" + frame.getLineNumber() : "");
    }

    private static boolean isPlatform(StackTraceElement frame) {
        String module = frame.getModuleName();
        return module != null && (module.startsWith("java.") || module.startsWith("jdk."));
    }

    private static boolean isRondo(StackTraceElement frame) {
        String type = frame.getClassName();
        String name = type.substring(0, Math.max(0, type.lastIndexOf('.')));
        if (name.equals(ROOT)) return true;
        if (name.equals("mpi")) return isCompat(type);
        return name.startsWith(ROOT + ".") && OWN_PACKAGES.contains(name.split("\\.", -1)[2]);
    }

    /** Programs, too, call their package {@code mpi}. Their classes come from elsewhere than {@code mpi.MPI} does. */
    private static boolean isCompat(String type) {
        ClassLoader loader = CallSite.class.getClassLoader();
        try {
            return Class.forName(type.split("\\$", -1)[0], false, loader)
                    .getProtectionDomain()
                    .equals(Class.forName("mpi.MPI", false, loader).getProtectionDomain());
        } catch (ClassNotFoundException _) {
            return false;
        }
    }
}
