package org.rondo.tests.compat;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import mpi.MPI;

/**
 * A program that makes every call of package {@code mpi}, at any number of ranks. A check is a public static method. If
 * it takes a boolean, it runs once in each dialect: with true in that of MPJ Express. The arguments name chapters to leave out.
 */
public final class AllChecks {
    static final List<Class<?>> CHAPTERS = List.of(
            MessageChecks.class,
            RequestChecks.class,
            CollectiveChecks.class,
            StartedCollectiveChecks.class,
            ReductionChecks.class,
            DatatypeChecks.class,
            StructChecks.class,
            ObjectChecks.class,
            CommunicatorChecks.class,
            TopologyChecks.class,
            IntercommChecks.class,
            WindowChecks.class,
            EpochChecks.class,
            AccumulationChecks.class,
            SectionChecks.class,
            DialectChecks.class,
            ErrorChecks.class,
            RefusalChecks.class,
            ThreadChecks.class,
            EnvironmentChecks.class);

    private AllChecks() {}

    public static void main(String[] args) throws Throwable {
        MPI.InitThread(args, MPI.THREAD_MULTIPLE);
        for (Method check : checks(args)) {
            try {
                if (check.getParameterCount() == 0) {
                    check.invoke(null);
                } else {
                    check.invoke(null, false);
                    check.invoke(null, true);
                }
            } catch (InvocationTargetException wrapper) {
                throw wrapper.getCause();
            }
            MPI.COMM_WORLD.barrier();
            if (MPI.COMM_WORLD.getRank() == 0) System.out.println(check.getName());
        }
        MPI.Finalize();
    }

    static List<Method> checks(String... leftOut) {
        return CHAPTERS.stream()
                .filter(chapter -> !List.of(leftOut).contains(chapter.getSimpleName()))
                .flatMap(chapter -> Arrays.stream(chapter.getDeclaredMethods())
                        .filter(method -> Modifier.isPublic(method.getModifiers()))
                        .sorted(Comparator.comparing(Method::getName)))
                .toList();
    }
}
