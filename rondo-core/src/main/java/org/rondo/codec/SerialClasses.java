package org.rondo.codec;

import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The classes that one serialized object may contain, by the rules of {@code Codec.serializable}. A stream names
 * a class before the values of its fields, so the set grows as the stream goes.
 */
final class SerialClasses {
    private static final Set<String> DATA_PACKAGES = Set.of(
            "java.lang",
            "java.math",
            "java.time",
            "java.time.chrono",
            "java.time.temporal",
            "java.util",
            "java.util.concurrent",
            "java.util.concurrent.atomic",
            "java.util.concurrent.locks");

    private final Set<Type> declared = new HashSet<>();

    /** What has been admitted, and its superclasses. Their subclasses do not follow from them. */
    private final Set<Class<?>> implied = new HashSet<>();

    SerialClasses(List<Class<?>> roots) {
        roots.forEach(this::declare);
    }

    /** Whether the stream may contain a class. If so, it may also contain what that class declares. */
    boolean admit(Class<?> type) {
        if (type.isArray()) return type.componentType().isInterface() || admit(type.componentType());
        if (isJdkData(type)) return true;
        // A class may write a nested one in its place.
        Class<?> outer = type.getDeclaringClass();
        if (!type.isRecord() && !type.isEnum() && !isKnown(type) && (outer == null || !isKnown(outer))) return false;
        for (Class<?> level = type; level != null && !isJdkData(level); level = level.getSuperclass()) {
            implied.add(level);
            if (level.getGenericSuperclass() instanceof ParameterizedType parent)
                declare(parent.getActualTypeArguments());
            for (Field field : level.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) declare(field.getGenericType());
            }
        }
        return true;
    }

    private boolean isKnown(Class<?> type) {
        return declared.contains(type)
                || implied.contains(type)
                || declared.stream()
                        .anyMatch(known ->
                                known instanceof Class<?> parent && !isJdk(parent) && parent.isAssignableFrom(type));
    }

    private void declare(Type... types) {
        for (Type type : types) {
            if (!declared.add(type)) continue;
            switch (type) {
                case Class<?> array when array.isArray() -> declare(array.componentType());
                case GenericArrayType array -> declare(array.getGenericComponentType());
                case ParameterizedType generic -> {
                    declare(generic.getRawType());
                    declare(generic.getActualTypeArguments());
                }
                case WildcardType wildcard -> declare(wildcard.getUpperBounds());
                case TypeVariable<?> variable -> declare(variable.getBounds());
                default -> {}
            }
        }
    }

    private static boolean isJdkData(Class<?> type) {
        return DATA_PACKAGES.contains(type.getPackageName())
                || (type.getModule().equals(Object.class.getModule()) && Throwable.class.isAssignableFrom(type));
    }

    private static boolean isJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
    }
}
