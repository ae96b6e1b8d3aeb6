package org.rondo.benchmarks.matrix;

import java.util.function.Predicate;
import java.util.regex.Pattern;

/** One JVM's turn at the cases whose names contain a pattern. */
final class OneJvm {
    private OneJvm() {}

    public static void main(String[] args) throws Throwable {
        Predicate<String> wanted = Pattern.compile(args[0]).asPredicate();
        new DoubleCases(wanted).run();
        new FloatCases(wanted).run();
        ProgramCases.run(wanted);
    }
}
