package org.rondo.codec;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the format of a class, or the component that has none. */
public final class Formats {
    /** Only a generic record that wraps its own argument again at each level gets so deep. */
    private static final int MOST_NESTED_TYPES = 64;

    private static final ClassValue<Format> KNOWN = new ClassValue<>() {
        @Override
        protected Format computeValue(Class<?> type) {
            return new Formats(type).formatOf(resolve(type, Map.of()), "it");
        }
    };

    /** A type with no variables left. The one argument of an array is its element. */
    private record Resolved(Class<?> raw, List<Resolved> arguments) {}

    private final Class<?> root;

    // The records that enclose the component in hand.
    private final List<Resolved> enclosing = new ArrayList<>();
    private final List<Format> enclosingFormats = new ArrayList<>();

    private Formats(Class<?> root) {
        this.root = root;
    }

    /** Throws an IllegalArgumentException that names what has no format. */
    public static Format of(Class<?> type) {
        if (type.isPrimitive()) throw new IllegalArgumentException("Use the wrapper class of " + type);
        return KNOWN.get(type);
    }

    private static Resolved resolve(Type type, Map<Type, Resolved> variables) {
        if (type instanceof Class<?> plain) {
            return new Resolved(
                    plain, plain.isArray() ? List.of(resolve(plain.componentType(), variables)) : List.of());
        }
        if (type instanceof GenericArrayType array) {
            Resolved element = resolve(array.getGenericComponentType(), variables);
            return new Resolved(element.raw.arrayType(), List.of(element));
        }
        if (type instanceof ParameterizedType generic) {
            List<Resolved> arguments = new ArrayList<>();
            for (Type argument : generic.getActualTypeArguments()) arguments.add(resolve(argument, variables));
            return new Resolved((Class<?>) generic.getRawType(), arguments);
        }
        if (type instanceof WildcardType wildcard) return resolve(wildcard.getUpperBounds()[0], variables);
        return variables.getOrDefault(type, new Resolved(Object.class, List.of()));
    }

    private Format formatOf(Resolved type, String place) {
        Format scalar = ScalarFormat.of(type.raw);
        if (scalar != null) return scalar;
        if (type.raw.isEnum()) return new EnumFormat(type.raw);
        if (type.raw.isRecord()) return recordOf(type, place);
        if (type.raw.isArray()) {
            Resolved element = type.arguments.getFirst();
            return new ArrayFormat(element.raw, element.raw.isPrimitive() ? null : formatOf(element, place));
        }
        if (type.raw == List.class && !type.arguments.isEmpty())
            return new ListFormat(formatOf(type.arguments.getFirst(), place));
        throw refusal(
                place + " holds a " + type.raw.getTypeName()
                        + ". Primitives and their wrappers, strings, enums, arrays,"
                        + " a List with its element type, and records can be encoded. For more, use Codec.serializable",
                null);
    }

    private Format recordOf(Resolved type, String place) {
        int depth = enclosing.indexOf(type);
        if (depth >= 0) return enclosingFormats.get(depth);
        if (enclosing.size() == MOST_NESTED_TYPES) throw refusal(place + " nests its types without end", null);
        Map<Type, Resolved> variables = new HashMap<>();
        TypeVariable<?>[] parameters = type.raw.getTypeParameters();
        for (int i = 0; i < type.arguments.size(); i++) variables.put(parameters[i], type.arguments.get(i));

        RecordFormat format = new RecordFormat(enclosing.size());
        enclosing.add(type);
        enclosingFormats.add(format);
        RecordComponent[] components = type.raw.getRecordComponents();
        @Nullable Format[] formats = new Format[components.length];
        for (int i = 0; i < components.length; i++) {
            if (components[i].getType().isPrimitive()) continue;
            String path = (enclosing.size() == 1 ? "its component " : place + ".") + components[i].getName();
            formats[i] = formatOf(resolve(components[i].getGenericType(), variables), path);
        }
        enclosing.removeLast();
        enclosingFormats.removeLast();
        try {
            format.define(type.raw, formats);
        } catch (InaccessibleObjectException | ReflectiveOperationException closed) {
            throw refusal("its module must open the package " + type.raw.getPackageName() + " to org.rondo", closed);
        }
        return format;
    }

    private IllegalArgumentException refusal(String reason, @Nullable Exception cause) {
        return new IllegalArgumentException("Cannot make a codec for " + root.getTypeName() + ": " + reason, cause);
    }
}
