package org.rondo.reduce;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A predefined or user operator, with its kernel for each type. */
public final class Operator {
    private static final Builtin[] BUILTINS = Builtin.values();

    private final String name;
    private final int width;
    private final int code;
    private final @Nullable Builtin builtin;
    private final Function<Element, Kernel> factory;
    private final AtomicReferenceArray<@Nullable Kernel> kernels = new AtomicReferenceArray<>(Element.values().length);

    @SuppressWarnings("EnumOrdinal") // The code is never stored.
    public Operator(Builtin builtin) {
        this(builtin.name(), 1, builtin.ordinal() + 1, builtin, new BuiltinFactory(builtin));
    }

    public Operator(String name, int width, Function<Element, Kernel> factory) {
        this(name, width, (name.hashCode() * 31 + width) | Integer.MIN_VALUE, null, factory);
    }

    private Operator(String name, int width, int code, @Nullable Builtin builtin, Function<Element, Kernel> factory) {
        this.name = name;
        this.width = width;
        this.code = code;
        this.builtin = builtin;
        this.factory = factory;
    }

    /** Not a lambda, which every program would pay for at start-up. */
    private record BuiltinFactory(Builtin builtin) implements Function<Element, Kernel> {
        @Override
        public Kernel apply(Element type) {
            return Kernels.of(builtin, type);
        }
    }

    public String name() {
        return name;
    }

    /** The elements in one item. */
    public int width() {
        return width;
    }

    /** Stands for this operator between ranks; never 0. A user's operator is known by its name and width. */
    public int code() {
        return code;
    }

    /** Whether other ranks can find this operator by its {@link #code}. */
    public boolean isPredefined() {
        return builtin != null;
    }

    /** A predefined operator, by its {@link #code}. */
    public static Operator predefined(int code) {
        return new Operator(BUILTINS[code - 1]);
    }

    /** Names the operator that another rank's code stands for. */
    public static String describe(int code) {
        return code > 0 ? BUILTINS[code - 1].name() : "user operator " + Integer.toHexString(code);
    }

    public boolean appliesTo(Element type) {
        return builtin == null || builtin.appliesTo(type);
    }

    /** Throws unless this operator can reduce that many elements of that type. */
    public void check(Element type, long count) {
        if (kernels.getAcquire(type.code()) == null) kernel(type);
        if (width != 1 && count % width != 0) {
            throw new IllegalArgumentException(
                    name + " works on items of " + width + " elements, which do not divide a count of " + count);
        }
    }

    /** The value that leaves any other of a signed integer type unchanged. Only a predefined operator has one. */
    public long identity(long least, long greatest) {
        return switch (predefined()) {
            case PRODUCT, LOGICAL_AND -> 1;
            case MIN -> greatest;
            case MAX -> least;
            case AND -> -1;
            default -> 0;
        };
    }

    /** The same for a floating type. */
    public double identity() {
        return switch (predefined()) {
            case MIN -> Double.POSITIVE_INFINITY;
            case MAX -> Double.NEGATIVE_INFINITY;
            default -> (double) identity(0, 0);
        };
    }

    private Builtin predefined() {
        if (builtin != null) return builtin;
        throw new IllegalArgumentException(
                "The operator '" + name + "' has no known identity, which rank 0 would get. Scan a span instead.");
    }

    public boolean sumsDoubles(Element type) {
        return builtin == Builtin.SUM && type == Element.DOUBLE;
    }

    /** Whether the result for a single operand is not just that operand. */
    boolean normalises() {
        return builtin != null && builtin.isLogical();
    }

    Kernel kernel(Element type) {
        Kernel kernel = kernels.getAcquire(type.code());
        if (kernel != null) return kernel;
        if (!appliesTo(type)) {
            String valid = Arrays.stream(BUILTINS)
                    .filter(other -> other.appliesTo(type))
                    .map(Builtin::name)
                    .collect(Collectors.joining(", "));
            throw new IllegalArgumentException(name + " does not apply to " + type + ". These do: " + valid);
        }
        kernel = factory.apply(type);
        kernels.setRelease(type.code(), kernel);
        return kernel;
    }
}
