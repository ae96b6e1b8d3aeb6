package org.rondo.codec;

import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Copies a job's function and its results between JVMs of one program. It is Java serialization, widened to what such
 * code holds as a matter of course: records, paths, optionals, and the {@code this} of a test that has no fields.
 */
public final class Copies {
    /** The fields, since an accessor may compute. */
    private static final ClassValue<List<Field>> COMPONENT_FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> record) {
            return Arrays.stream(record.getRecordComponents())
                    .map(Copies::openField)
                    .toList();
        }
    };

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
        /** What the search for cycles has met, and whether it is still inside that. */
        private final IdentityHashMap<Object, Boolean> entered = new IdentityHashMap<>();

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
                    case Record record -> {
                        checkAcyclic(record, type);
                        yield new Construction(type, componentsOf(record));
                    }
                    default -> isStateless(type) ? new Construction(type, new Object[0]) : value;
                };
            } catch (ReflectiveOperationException | RuntimeException closed) {
                throw new IOException(type.getName() + " is not Serializable, and cannot be read: " + closed, closed);
            }
        }

        /** A record cannot be made before its components, so a link back to it would arrive as null. */
        private void checkAcyclic(@Nullable Object value, Class<?> root)
                throws IOException, ReflectiveOperationException {
            Collection<?> parts = partsOf(value);
            if (value == null || parts.isEmpty()) return;
            Boolean inside = entered.putIfAbsent(value, true);
            if (Boolean.TRUE.equals(inside))
                throw new NotSerializableException("a cycle through the record " + root.getName());
            if (inside != null) return;
            for (Object part : parts) checkAcyclic(part, root);
            entered.put(value, false);
        }
    }

    private static @Nullable Object[] componentsOf(Record record) throws ReflectiveOperationException {
        List<Field> fields = COMPONENT_FIELDS.get(record.getClass());
        @Nullable Object[] values = new Object[fields.size()];
        for (int i = 0; i < values.length; i++) values[i] = fields.get(i).get(record);
        return values;
    }

    private static Field openField(RecordComponent component) {
        try {
            Field field = component.getDeclaringRecord().getDeclaredField(component.getName());
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException impossible) {
            throw new LinkageError("A record has no field for " + component, impossible);
        }
    }

    private static Collection<?> partsOf(@Nullable Object value) throws ReflectiveOperationException {
        return switch (value) {
            case Record record when !(record instanceof Serializable) -> Arrays.asList(componentsOf(record));
            case Object[] array -> Arrays.asList(array);
            case Collection<?> items -> items;
            case Map<?, ?> map -> List.of(map.keySet(), map.values());
            case Optional<?> optional -> optional.stream().toList();
            case null, default -> List.of();
        };
    }

    /** A new instance is as good as a copy, unless it is a singleton. The class of a lambda has no name to be found by. */
    private static boolean isStateless(Class<?> type) {
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            if (!Arrays.stream(level.getDeclaredFields()).allMatch(field -> Modifier.isStatic(field.getModifiers())))
                return false;
        }
        return !type.isHidden()
                && Arrays.stream(type.getDeclaredConstructors())
                        .anyMatch(maker -> maker.getParameterCount() == 0 && !Modifier.isPrivate(maker.getModifiers()));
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
                    ? COMPONENT_FIELDS.get(type).stream().map(Field::getType).toArray(Class<?>[]::new)
                    : new Class<?>[0];
            try {
                Constructor<?> maker = type.getDeclaredConstructor(parameters);
                maker.setAccessible(true);
                Object made = maker.newInstance(arguments);
                if (made instanceof Record record) checkUnchanged(componentsOf(record));
                return made;
            } catch (ReflectiveOperationException | InaccessibleObjectException failed) {
                throw new InvalidObjectException(
                        "Cannot make a copy of a " + type.getName() + ". Let it implement Serializable.", failed);
            }
        }

        /** A constructor that converts its arguments would do so twice. */
        private void checkUnchanged(@Nullable Object[] kept) throws InvalidObjectException {
            for (int i = 0; i < kept.length; i++) {
                Object given = arguments[i];
                if ((given instanceof Number
                                || given instanceof String
                                || given instanceof Boolean
                                || given instanceof Character)
                        && !given.equals(kept[i])) {
                    throw new InvalidObjectException(
                            "A " + type.getName() + " cannot be copied: its constructor changes its components");
                }
            }
        }
    }
}
