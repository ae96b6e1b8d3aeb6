package org.rondo.tests.contract;

import java.io.File;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.rondo.RankProgram;
import org.rondo.Rondo;
import org.rondo.Team;

/**
 * What every back end must do, at any number of ranks. A check is a public static method that takes a {@link Team}, in
 * a class of this package whose name ends in {@code Checks}. Each gets a run of its own.
 */
public final class Contract {
    static final List<Integer> RANK_COUNTS = List.of(1, 2, 3, 4, 7);

    private Contract() {}

    /** Runs the checks whose names contain the argument, or all, in the launcher's job. */
    public static void main(String[] args) {
        checks().forEach((name, check) -> {
            if (args.length > 0 && !name.contains(args[0])) return;
            Rondo.run(team -> {
                check.run(team);
                team.barrier();
                if (team.rank() == 0) System.out.println(passed(name));
            });
        });
    }

    static String passed(String name) {
        return "passed " + name;
    }

    static SortedMap<String, RankProgram> checks() {
        SortedMap<String, RankProgram> checks = new TreeMap<>();
        for (String file : folder().list((_, name) -> name.endsWith("Checks.class"))) {
            String group = file.replace("Checks.class", "");
            for (Method method : load(group + "Checks").getDeclaredMethods()) {
                if (Modifier.isPublic(method.getModifiers())
                        && Arrays.equals(method.getParameterTypes(), new Class<?>[] {Team.class})) {
                    checks.put(group + "." + method.getName(), team -> invoke(method, team));
                }
            }
        }
        if (checks.isEmpty()) throw new IllegalStateException("There are no checks in " + folder());
        return checks;
    }

    private static File folder() {
        try {
            return new File(Contract.class.getResource("Contract.class").toURI()).getParentFile();
        } catch (URISyntaxException cause) {
            throw new IllegalStateException(cause);
        }
    }

    private static Class<?> load(String name) {
        try {
            return Class.forName(Contract.class.getPackageName() + "." + name);
        } catch (ClassNotFoundException cause) {
            throw new IllegalStateException(cause);
        }
    }

    private static void invoke(Method method, Team team) throws Exception {
        try {
            method.invoke(null, team);
        } catch (InvocationTargetException wrapper) {
            if (wrapper.getCause() instanceof Error error) throw error;
            throw (Exception) wrapper.getCause();
        }
    }
}
