package org.rondo.cli.rank;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Calls a main method of any form that {@code java} accepts: static or not, with arguments or without. */
final class MainMethod {
    private MainMethod() {}

    /** Throws whatever main throws. */
    static void call(String className, ClassLoader loader, String[] arguments) throws Throwable {
        Class<?> type = Class.forName(className, false, loader);
        Method main = find(type, String[].class);
        if (main == null) main = find(type);
        if (main == null) throw unusable(className + " has no main method. Add void main() or void main(String[]).");
        main.setAccessible(true);
        try {
            Class.forName(className, true, type.getClassLoader());
            Object instance = Modifier.isStatic(main.getModifiers()) ? null : instantiate(type);
            if (main.getParameterCount() == 0) main.invoke(instance);
            else main.invoke(instance, (Object) arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    private static @Nullable Method find(Class<?> type, Class<?>... parameters) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            Method main = among(owner.getDeclaredMethods(), parameters);
            if (main != null) return main;
        }
        return among(type.getMethods(), parameters);
    }

    private static @Nullable Method among(Method[] methods, Class<?>[] parameters) {
        for (Method method : methods) {
            if (method.getName().equals("main")
                    && method.getReturnType() == void.class
                    && !Modifier.isPrivate(method.getModifiers())
                    && Arrays.equals(method.getParameterTypes(), parameters)) return method;
        }
        return null;
    }

    private static Object instantiate(Class<?> type) throws ReflectiveOperationException {
        try {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (NoSuchMethodException | InstantiationException _) {
            throw unusable(type.getName() + " needs a static main method, or a constructor without parameters.");
        }
    }

    /** The fault is in no line of the program, so a stack trace would only mislead. */
    private static NoSuchMethodException unusable(String message) {
        NoSuchMethodException exception = new NoSuchMethodException(message);
        exception.setStackTrace(new StackTraceElement[0]);
        return exception;
    }
}
