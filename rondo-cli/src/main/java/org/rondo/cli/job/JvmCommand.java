package org.rondo.cli.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.rondo.cli.install.Installation;
import org.rondo.cli.rank.RankMain;
import org.rondo.cli.rank.SpentInput;
import org.rondo.launch.ProcessJob;

/** The command line of a JVM that runs ranks. */
final class JvmCommand {
    private final JobPlan plan;
    private final List<String> common = new ArrayList<>();

    /**
     * @param jvms how many such JVMs share a machine
     * @param marker the console's
     * @throws IllegalArgumentException if the machine cannot hold them
     */
    JvmCommand(JobPlan plan, int jvms, long marker) {
        this.plan = plan;
        int cores = Runtime.getRuntime().availableProcessors();
        JvmDefaults defaults = JvmDefaults.beside(plan.jvmOptions());
        common.addAll(defaults.collector(jvms, cores));
        long memory = JvmDefaults.machineMemory();
        common.addAll(defaults.heap(jvms, memory, ProcessJob.addressSpaceBytes()));
        common.addAll(defaults.logging());
        addModulesAndArchive(defaults, memory / jvms);
        // A killed JVM would leave its file of counters in /tmp.
        common.add("-XX:-UsePerfData");
        common.add("-XX:CompileCommandFile=" + Installation.libraryFile(Installation.JIT_HINTS));
        common.add("-D" + RankMain.MARKER + "=" + marker);
        common.add("-D" + RankMain.RANKS + "=" + plan.ranks());
        if (Boolean.getBoolean("rondo.terminal") && plan.outputFolder() == null) common.add("-Drondo.terminal=true");
        if (Boolean.getBoolean("rondo.errorTerminal") && plan.outputFolder() == null)
            common.add("-Drondo.errorTerminal=true");
        if (plan.bind()) common.add("-D" + RankMain.BIND + "=true");
        if (plan.isRestart() && !isInputADevice()) common.add("-D" + SpentInput.PROPERTY + "=true");
        common.addAll(plan.settings());
    }

    private void addModulesAndArchive(JvmDefaults defaults, long memoryPerJvm) {
        String cache = System.getProperty("rondo.cli.rankCache");
        boolean cached = cache != null
                && !plan.program().mayUseVectorApi()
                && plan.debug() == null
                && defaults.allowsAotCache(memoryPerJvm);
        common.addAll(
                cached || Boolean.getBoolean(JvmDefaults.TRAINING)
                        ? JvmDefaults.LATE_MODULE_OPTIONS
                        : JvmDefaults.MODULE_OPTIONS);
        String archive = System.getProperty("rondo.rankArchive");
        if (cached) {
            common.addAll(JvmDefaults.AOT_OPTIONS);
            common.addAll(List.of("-XX:AOTCache=" + cache, "-XX:+VerifySharedSpaces"));
        } else if (archive != null) {
            common.addAll(defaults.archive(archive, memoryPerJvm));
        }
    }

    /**
     * @param own the back end's options for this one JVM
     * @param debugged whether it waits for the plan's debugger
     */
    List<String> with(List<String> own, boolean debugged) {
        List<String> command = options(own, debugged);
        command.addAll(List.of(RankMain.class.getName(), plan.program().mainClass()));
        command.addAll(plan.arguments());
        return command;
    }

    /** Like {@link #with}, up to the main class. */
    List<String> options(List<String> own, boolean debugged) {
        List<String> command = new ArrayList<>();
        command.add(Installation.java().toString());
        command.addAll(common);
        command.addAll(own);
        JobPlan.Debug debug = plan.debug();
        if (debugged && debug != null) command.add(agent(debug));
        command.addAll(plan.jvmOptions());
        // The class path that an archive is made from must be the start of every program's.
        List<Path> classPath = Boolean.getBoolean(JvmDefaults.TRAINING)
                ? Installation.libraries()
                : plan.program().wholeClassPath();
        command.addAll(List.of("-cp", Installation.joined(classPath)));
        return command;
    }

    static String agent(JobPlan.Debug debug) {
        return "-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:" + debug.port();
    }

    /** A terminal or /dev/null gives a second run what it gave the first. */
    private static boolean isInputADevice() {
        int typeBits = 0xF000;
        int characterDevice = 0x2000;
        try {
            return ((int) Files.getAttribute(Path.of("/dev/stdin"), "unix:mode") & typeBits) == characterDevice;
        } catch (IOException closed) {
            return false;
        }
    }
}
