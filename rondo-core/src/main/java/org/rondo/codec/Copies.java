package org.rondo.codec;

import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Copies a job's function and its results between JVMs of one program. It is Java serialization, widened to what such
 * code holds as a matter of course: records, paths, optionals, and the {@code this} of a test that has no fields.
 */
public final class Copies {
    private Copies() {}

    public static void write(@Nullable Object value, OutputStream to) throws IOException {
        try (ObjectOutputStream out = new Writer(to)) {
            out.writeObject(value);
        }
    }

    public static @Nullable Object read(InputStream from, @Nullable ClassLoader loader)
            throws IOException, ClassNotFoundException {
        try (ObjectInputStream in = new ObjectInputStream(from) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass described) throws ClassNotFoundException {
                Class<?> primitive = Class.forPrimitiveName(described.getName());
                return primitive != null ? primitive : Class.forName(described.getName(), false, loader);
            }
        }) {
            return in.readObject();
        }
    }

    private static final class Writer extends ObjectOutputStream {
        Writer(OutputStream to) throws IOException {
            super(to);
            enableReplaceObject(true);
        }

        @Override
        protected Object replaceObject(Object value) throws IOException {
            Class<?> type = value.getClass();
            try {
                return switch (value) {
                    case Serializable _ -> value;
                    case Path path
                    when path.getFileSystem().equals(FileSystems.getDefault()) -> new PathCopy(path.toString());
                    case Optional<?> optional -> new OptionalCopy(optional.orElse(null));
                    case Record record -> new Construction(type, componentsOf(record));
                    default -> isStateless(type) ? new Construction(type, new Object[0]) : value;
                };
            } catch (ReflectiveOperationException | RuntimeException closed) {
                throw new IOException(type.getName() + " is not Serializable, and cannot be read: " + closed, closed);
            }
        }
    }

    private static @Nullable Object[] componentsOf(Record record) throws ReflectiveOperationException {
        RecordComponent[] components = record.getClass().getRecordComponents();
        @Nullable Object[] values = new Object[components.length];
        for (int i = 0; i < values.length; i++) {
            Method accessor = components[i].getAccessor();
            accessor.setAccessible(true);
            values[i] = accessor.invoke(record);
        }
        return values;
    }

    /** A new instance of such a class is as good as a copy. The class of a lambda has no name to be found by. */
    private static boolean isStateless(Class<?> type) {
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            if (!Arrays.stream(level.getDeclaredFields()).allMatch(field -> Modifier.isStatic(field.getModifiers())))
                return false;
        }
        return !type.isHidden()
                && Arrays.stream(type.getDeclaredConstructors()).anyMatch(maker -> maker.getParameterCount() == 0);
    }

    private record PathCopy(String text) implements Serializable {
        Object readResolve() {
            return Path.of(text);
        }
    }

    private record OptionalCopy(@Nullable Object value) implements Serializable {
        Object readResolve() {
            return Optional.ofNullable(value);
        }
    }

    /** A record and its components, or a stateless class and none. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    private record Construction(Class<?> type, @Nullable Object[] arguments) implements Serializable {
        Object readResolve() throws InvalidObjectException {
            Class<?>[] parameters = type.isRecord()
                    ? Arrays.stream(type.getRecordComponents())
                            .map(RecordComponent::getType)
                            .toArray(Class<?>[]::new)
                    : new Class<?>[0];
            try {
                Constructor<?> maker = type.getDeclaredConstructor(parameters);
                maker.setAccessible(true);
                return maker.newInstance(arguments);
            } catch (ReflectiveOperationException failed) {
                throw new InvalidObjectException("Cannot make a copy of a " + type.getName(), failed);
            }
        }
    }
}
