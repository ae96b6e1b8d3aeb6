package org.rondo.opencl;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rondo.Span;

/** One parameter of a kernel, which decides whether an argument suits it. */
final class Parameter {
    private static final int CL_KERNEL_NUM_ARGS = 0x1191;
    private static final int CL_KERNEL_ARG_ADDRESS_QUALIFIER = 0x1196;
    private static final int CL_KERNEL_ARG_ACCESS_QUALIFIER = 0x1197;
    private static final int CL_KERNEL_ARG_TYPE_NAME = 0x1198;
    private static final int CL_KERNEL_ARG_TYPE_QUALIFIER = 0x1199;
    private static final int CL_KERNEL_ARG_NAME = 0x119A;
    private static final int CL_KERNEL_ARG_ADDRESS_GLOBAL = 0x119B;
    private static final int CL_KERNEL_ARG_ADDRESS_LOCAL = 0x119C;
    private static final int CL_KERNEL_ARG_ADDRESS_CONSTANT = 0x119D;
    private static final int CL_KERNEL_ARG_ACCESS_NONE = 0x11A3;
    private static final int CL_KERNEL_ARG_TYPE_CONST = 1;

    /** Handles that a driver would dereference. Images and pipes are known by their access qualifier. */
    private static final Set<String> HANDLE_TYPES = Set.of("sampler_t", "queue_t");

    private enum Kind {
        GLOBAL("global "),
        CONSTANT("constant "),
        LOCAL("local "),
        VALUE(""),
        UNSUPPORTED("");

        final String qualifier;

        Kind(String qualifier) {
            this.qualifier = qualifier;
        }
    }

    final CType type;

    /** Whether the kernel promises not to write through it. */
    final boolean readOnly;

    private final String kernel;
    private final int index;
    private final Kind kind;
    private final String declaration;

    private Parameter(String kernel, int index, ObjectInfo info, Map<String, CType> ownTypes) {
        this.kernel = kernel;
        this.index = index;
        kind = kind(info);
        CType builtIn = CType.builtIn(elementName(info));
        type = builtIn != null ? builtIn : ownTypes.getOrDefault(elementName(info), CType.UNKNOWN);
        readOnly = kind == Kind.CONSTANT || (info.number(CL_KERNEL_ARG_TYPE_QUALIFIER) & CL_KERNEL_ARG_TYPE_CONST) != 0;
        declaration = kind.qualifier + info.text(CL_KERNEL_ARG_TYPE_NAME) + " " + info.text(CL_KERNEL_ARG_NAME);
    }

    /** Reads a kernel's signature. The resolver is given the names of the types that the program itself defines. */
    static List<Parameter> allOf(long kernel, String name, Function<List<String>, Map<String, CType>> resolver) {
        int count = (int) new ObjectInfo(Cl.clGetKernelInfo, kernel).number(CL_KERNEL_NUM_ARGS);
        List<ObjectInfo> infos = IntStream.range(0, count)
                .mapToObj(i -> new ObjectInfo(Cl.clGetKernelArgInfo, kernel, i))
                .toList();
        Map<String, CType> ownTypes = resolver.apply(infos.stream()
                .filter(info -> kind(info) != Kind.UNSUPPORTED)
                .map(Parameter::elementName)
                .filter(type -> CType.builtIn(type) == null && !type.equals("void"))
                .distinct()
                .toList());
        return IntStream.range(0, count)
                .mapToObj(i -> new Parameter(name, i, infos.get(i), ownTypes))
                .toList();
    }

    private static String elementName(ObjectInfo info) {
        return info.text(CL_KERNEL_ARG_TYPE_NAME).replaceFirst("\\s*\\*$", "");
    }

    private static Kind kind(ObjectInfo info) {
        if (info.number(CL_KERNEL_ARG_ACCESS_QUALIFIER) != CL_KERNEL_ARG_ACCESS_NONE
                || HANDLE_TYPES.contains(elementName(info))) {
            return Kind.UNSUPPORTED;
        }
        return switch ((int) info.number(CL_KERNEL_ARG_ADDRESS_QUALIFIER)) {
            case CL_KERNEL_ARG_ADDRESS_GLOBAL -> Kind.GLOBAL;
            case CL_KERNEL_ARG_ADDRESS_CONSTANT -> Kind.CONSTANT;
            case CL_KERNEL_ARG_ADDRESS_LOCAL -> Kind.LOCAL;
            default -> Kind.VALUE;
        };
    }

    /** Throws unless the argument suits this parameter. */
    void check(@Nullable Object argument, Context context) {
        if (argument == null) throw new NullPointerException(blame("it is null"));
        String problem = switch (kind) {
            case GLOBAL, CONSTANT ->
                argument instanceof DeviceBuffer buffer
                        ? refusal(buffer, context)
                        : expected("a DeviceBuffer, from upload or allocate", argument);
            case LOCAL ->
                argument instanceof LocalMemory local
                        ? sizeRefusal(local, local.byteSize())
                        : expected("LocalMemory.bytes(n)", argument);
            case VALUE -> argument instanceof Span span ? refusal(span) : numberRefusal(argument);
            case UNSUPPORTED -> "Rondo cannot pass images, samplers, pipes or queues";
        };
        if (problem != null) throw new IllegalArgumentException(blame(problem));
    }

    private @Nullable String refusal(DeviceBuffer buffer, Context context) {
        if (!buffer.storage.context.equals(context)) return buffer + " belongs to another context";
        String obstacle = buffer.storage.obstacle();
        if (obstacle != null) throw new IllegalStateException(blame(buffer + " " + obstacle));
        if (type.scalar() != null && !type.scalar().isHeldBy(buffer.type())) {
            return expected("a buffer of " + type.scalar(), buffer);
        }
        Device device = context.device;
        if (buffer.count() > 0 && buffer.offset % device.sliceAlignmentBytes != 0) {
            return buffer + " does not start at a multiple of " + device.sliceAlignmentBytes
                    + " bytes; pass the whole buffer and an index (CL_MISALIGNED_SUB_BUFFER_OFFSET)";
        }
        if (kind == Kind.CONSTANT && buffer.byteSize() > device.maxConstantBytes) {
            return buffer + " exceeds the " + device.maxConstantBytes
                    + " bytes of constant memory; declare it global const (CL_OUT_OF_RESOURCES)";
        }
        return sizeRefusal(buffer, buffer.byteSize());
    }

    private @Nullable String sizeRefusal(Object memory, long bytes) {
        if (bytes == 0 || (type.mayBePadded() ? bytes % type.bytes() == 0 : bytes >= type.bytes())) return null;
        return memory + " is not a whole number of elements, which take " + type.bytes() + " bytes each"
                + (type.mayBePadded() ? " with any padding" : "");
    }

    private @Nullable String refusal(Span span) {
        Scalar scalar = type.scalar();
        if (scalar == null) {
            boolean fits = type.bytes() == 0 ? span.count() > 0 : span.byteSize() == type.bytes();
            return fits ? null : expectedValue(span);
        }
        boolean fits = span.byteSize() == type.bytes() || span.byteSize() == (long) type.width() * scalar.bytes;
        return fits && scalar.isHeldBy(span.type()) ? null : expectedValue(span);
    }

    private @Nullable String numberRefusal(Object argument) {
        return type.scalar() != null && type.width() == 1 ? type.scalar().refusal(argument) : expectedValue(argument);
    }

    private String expectedValue(Object argument) {
        if (type.scalar() != null) return expected("a span of " + type.width() + " " + type.scalar(), argument);
        return expected("a span of its " + (type.bytes() == 0 ? "" : type.bytes() + " ") + "bytes", argument);
    }

    private static String expected(String wanted, Object argument) {
        return "expected " + wanted + ", but got " + Scalar.describe(argument);
    }

    String blame(String problem) {
        return "Kernel " + kernel + ", parameter " + (index + 1) + " (" + declaration + "): " + problem;
    }

    @Override
    public String toString() {
        return declaration;
    }
}
