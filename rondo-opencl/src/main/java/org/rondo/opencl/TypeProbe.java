package org.rondo.opencl;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Asks the compiler what a program's own type names mean. A driver reports {@code real*} for a parameter, and not that
 * {@code real} is {@code float}, or how large a struct is.
 *
 * <p>The source is compiled again with one empty kernel for each name. That kernel never runs: its required work-group
 * size, which the driver does report, spells out the type's size and which built-in type it is.
 */
final class TypeProbe {
    private static final String KERNEL = "rondo_probe_";

    private TypeProbe() {}

    /** A name is left out of the result if the compiler cannot tell. */
    static Map<String, CType> resolve(Context context, Source source, List<String> names) {
        Map<String, CType> types = new HashMap<>();
        if (names.isEmpty()) return types;
        String probes = IntStream.range(0, names.size())
                .mapToObj(i -> probe(i, names.get(i), context.device))
                .collect(joining());
        long program;
        try {
            program = Compiler.build(context, source.followedBy(probes));
        } catch (BuildException e) {
            // One name that has no size, such as a pointer's incomplete struct, must not cost the others their checks.
            if (names.size() > 1) names.forEach(name -> types.putAll(resolve(context, source, List.of(name))));
            return types;
        }
        try {
            for (int i = 0; i < names.size(); i++) types.put(names.get(i), answer(context, program, i));
            return types;
        } finally {
            Cl.clReleaseProgram.call(program);
        }
    }

    private static String probe(int number, String name, Device device) {
        String whichBuiltIn = IntStream.range(0, CType.BUILT_IN.size())
                .filter(i -> canSpell(CType.BUILT_IN.get(i), device))
                .mapToObj(i -> (i + 1) + " * __builtin_types_compatible_p(" + name + ", " + CType.BUILT_IN.get(i) + ")")
                .collect(joining(" + "));
        return """
                #ifdef __clang__
                __attribute__((reqd_work_group_size(sizeof(%2$s), 1 + %3$s, 1)))
                #else
                __attribute__((reqd_work_group_size(sizeof(%2$s), 1, 1)))
                #endif
                __kernel void %1$s(void) {}
                """.formatted(KERNEL + number, name, whichBuiltIn);
    }

    private static boolean canSpell(CType type, Device device) {
        return type.scalar() != Scalar.HALF && (type.scalar() != Scalar.DOUBLE || device.supportsDouble());
    }

    private static CType answer(Context context, long program, int number) {
        long kernel = Compiler.createKernel(program, KERNEL + number);
        try {
            long[] answer = new LaunchLimits(context.device, kernel).requiredGroupSize;
            return answer[1] <= 1 ? CType.sized(answer[0]) : CType.BUILT_IN.get((int) answer[1] - 2);
        } finally {
            Cl.clReleaseKernel.call(kernel);
        }
    }
}
