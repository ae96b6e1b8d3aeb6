package org.rondo.codec;

import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A hash that equal values share in every JVM, as the {@code hashCode} of an enum does not. */
public final class StableHash {
    /** Spreads to the hash of all that holds such a value. Any other is an int. */
    public static final long UNKNOWN = Long.MIN_VALUE;

    /** Their own hash depends on their value alone. */
    private static final Set<Class<?>> PLAIN = Set.of(
            String.class,
            Long.class,
            Integer.class,
            Double.class,
            Float.class,
            Short.class,
            Byte.class,
            Character.class,
            Boolean.class,
            BigInteger.class,
            BigDecimal.class,
            UUID.class,
            Instant.class,
            Duration.class,
            LocalDate.class,
            LocalTime.class,
            LocalDateTime.class,
            YearMonth.class);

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

    private final ToLongFunction<Object> others;

    /** @param others hashes an object whose {@code equals} is not known here */
    public StableHash(ToLongFunction<Object> others) {
        this.others = others;
    }

    public long of(@Nullable Object value) {
        if (value == null) return 0;
        if (value instanceof String || value instanceof Long || PLAIN.contains(value.getClass()))
            return value.hashCode();
        if (value instanceof Enum<?> constant) return constant.name().hashCode();
        if (value instanceof List<?> list) return ofAll(list, true);
        if (value instanceof Set<?> set) return ofAll(set, false);
        if (value instanceof Map<?, ?> map) return ofAll(map.entrySet(), false);
        if (value instanceof Map.Entry<?, ?> entry) return combine(of(entry.getKey()), of(entry.getValue()), true);
        return value instanceof Record ? ofRecord(value) : others.applyAsLong(value);
    }

    private long ofAll(Iterable<?> items, boolean ordered) {
        long hash = 1;
        for (Object item : items) hash = combine(hash, of(item), ordered);
        return hash;
    }

    private long ofRecord(Object record) {
        Optional<List<Method>> accessors = ACCESSORS.get(record.getClass());
        if (accessors.isEmpty()) return others.applyAsLong(record);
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
