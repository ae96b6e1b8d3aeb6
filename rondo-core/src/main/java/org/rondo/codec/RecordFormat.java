package org.rondo.codec;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A record's components in their order. All are written by one method handle and read by another, which the JIT compiles
 * as it would code written by hand: nothing is boxed.
 */
final class RecordFormat implements Format {
    private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

    // A record may contain its own kind, so these are set once its components have their formats.
    private @Nullable MethodHandle writer;
    private @Nullable MethodHandle reader;
    private String shape;
    private boolean immutable;

    /** @param depth how many records enclose it, by which its own components refer to it */
    RecordFormat(int depth) {
        shape = "^" + depth;
    }

    /** @param formats those of the components, with null for each primitive */
    void define(Class<?> type, @Nullable Format[] formats) throws ReflectiveOperationException {
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] types = new Class<?>[components.length];
        MethodHandle[] writers = new MethodHandle[components.length];
        MethodHandle[] readers = new MethodHandle[components.length];
        StringJoiner parts = new StringJoiner(",", "(", ")");
        boolean allImmutable = true;
        for (int i = 0; i < components.length; i++) {
            Format format = formats[i];
            types[i] = components[i].getType();
            writers[i] = writerOf(components[i], format);
            readers[i] = readerOf(types[i], format);
            parts.add((format == null ? types[i].getName() : format.shape()) + " " + components[i].getName());
            allImmutable &= format == null || format.isImmutable();
        }
        Constructor<?> canonical = type.getDeclaredConstructor(types);
        canonical.setAccessible(true);
        MethodHandle make = LOOKUP.unreflectConstructor(canonical).asType(methodType(Object.class, types));
        reader = MethodHandles.permuteArguments(
                MethodHandles.filterArguments(make, 0, readers),
                methodType(Object.class, Input.class),
                new int[readers.length]);
        writer = inTurn(writers, 0, writers.length);
        shape = parts.toString();
        immutable = allImmutable;
    }

    /** Takes an output and the record. */
    private static MethodHandle writerOf(RecordComponent component, @Nullable Format format)
            throws ReflectiveOperationException {
        Class<?> type = format == null ? component.getType() : Object.class;
        MethodHandle put = format == null
                ? LOOKUP.findVirtual(Output.class, "put" + capitalised(type), methodType(void.class, type))
                : LOOKUP.bind(format, "write", methodType(void.class, Output.class, Object.class));
        Method accessor = component.getAccessor();
        accessor.setAccessible(true);
        return MethodHandles.filterArguments(put, 1, LOOKUP.unreflect(accessor).asType(methodType(type, Object.class)));
    }

    private static MethodHandle readerOf(Class<?> type, @Nullable Format format) throws ReflectiveOperationException {
        if (format == null) return LOOKUP.findVirtual(Input.class, "get" + capitalised(type), methodType(type));
        return LOOKUP.bind(format, "read", methodType(Object.class, Input.class))
                .asType(methodType(type, Input.class));
    }

    private static String capitalised(Class<?> primitive) {
        return Character.toUpperCase(primitive.getName().charAt(0))
                + primitive.getName().substring(1);
    }

    /** A balanced tree, since the JIT follows calls only to some depth. */
    private static MethodHandle inTurn(MethodHandle[] writers, int from, int to) {
        if (from == to) return MethodHandles.empty(methodType(void.class, Output.class, Object.class));
        if (to - from == 1) return writers[from];
        int middle = (from + to) / 2;
        return MethodHandles.foldArguments(inTurn(writers, middle, to), inTurn(writers, from, middle));
    }

    @Override
    public void write(Output out, @Nullable Object value) {
        out.putBoolean(value != null);
        try {
            if (value != null) requireNonNull(writer).invokeExact(out, value);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable undeclared) {
            throw new IllegalArgumentException(undeclared);
        }
    }

    @Override
    public @Nullable Object read(Input in) {
        try {
            return in.getBoolean() ? (Object) requireNonNull(reader).invokeExact(in) : null;
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable undeclared) {
            throw new IllegalArgumentException(undeclared);
        }
    }

    @Override
    public String shape() {
        return shape;
    }

    @Override
    public boolean isImmutable() {
        return immutable;
    }
}
