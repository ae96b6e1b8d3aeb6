package org.rondo.codec;

import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A hash that equal values share in every JVM, as the {@code hashCode} of an enum does not. */
public final class StableHash {
    /** The hash of a value that holds an object whose {@code equals} is not known here. Any other is an int. */
    public static final long UNKNOWN = Long.MIN_VALUE;

    /** Of the records that leave {@code equals} to the compiler, which makes it final. */
    private static final ClassValue<Optional<List<Method>>> ACCESSORS = new ClassValue<>() {
        @Override
        protected Optional<List<Method>> computeValue(Class<?> type) {
            try {
                if (!Modifier.isFinal(type.getMethod("equals", Object.class).getModifiers())) return Optional.empty();
                List<Method> accessors = new ArrayList<>();
                for (RecordComponent component : type.getRecordComponents()) {
                    accessors.add(component.getAccessor());
                    accessors.getLast().setAccessible(true);
                }
                return Optional.of(accessors);
            } catch (NoSuchMethodException | InaccessibleObjectException _) {
                return Optional.empty();
            }
        }
    };

    private StableHash() {}

    public static long of(@Nullable Object value) {
        if (value == null) return 0;
        if (value instanceof String
                || value instanceof Long
                || value instanceof Integer
                || value instanceof Double
                || value instanceof Float
                || value instanceof Short
                || value instanceof Byte
                || value instanceof Character
                || value instanceof Boolean) return value.hashCode();
        if (value instanceof Enum<?> constant) return constant.name().hashCode();
        if (value instanceof List<?> list) return ofAll(list, true);
        if (value instanceof Set<?> set) return ofAll(set, false);
        if (value instanceof Map<?, ?> map) return ofAll(map.entrySet(), false);
        if (value instanceof Map.Entry<?, ?> entry) return combine(of(entry.getKey()), of(entry.getValue()), true);
        return value instanceof Record ? ofRecord(value) : UNKNOWN;
    }

    private static long ofAll(Iterable<?> items, boolean ordered) {
        long hash = 1;
        for (Object item : items) hash = combine(hash, of(item), ordered);
        return hash;
    }

    private static long ofRecord(Object record) {
        Optional<List<Method>> accessors = ACCESSORS.get(record.getClass());
        if (accessors.isEmpty()) return UNKNOWN;
        long hash = 1;
        try {
            for (Method accessor : accessors.get()) hash = combine(hash, of(accessor.invoke(record)), true);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(
                    "Cannot read a component of a " + record.getClass().getTypeName(), e);
        }
        return hash;
    }

    private static long combine(long hash, long next, boolean ordered) {
        if (hash == UNKNOWN || next == UNKNOWN) return UNKNOWN;
        return (int) (ordered ? hash * 0x9E3779B1L + next : hash + next);
    }
}
