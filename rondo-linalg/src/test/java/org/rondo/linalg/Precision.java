package org.rondo.linalg;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Lets one test, written in doubles, call both the double and the float form of a method. */
enum Precision {
    DOUBLE(double.class, DoubleMatrix.class, Math.ulp(1.0), Double.MAX_VALUE, Double.MIN_VALUE),
    FLOAT(float.class, FloatMatrix.class, Math.ulp(1f), Float.MAX_VALUE, Float.MIN_VALUE);

    private final Class<?> element;
    private final Class<?> matrix;
    final double epsilon;
    final double largest;
    final double smallest;

    Precision(Class<?> element, Class<?> matrix, double epsilon, double largest, double smallest) {
        this.element = element;
        this.matrix = matrix;
        this.epsilon = epsilon;
        this.largest = largest;
        this.smallest = smallest;
    }

    /** Small whole numbers, whose sums and products are exact in any order and either precision. */
    static double[] integers(RandomGenerator random, int count) {
        return random.ints(count, -8, 9).asDoubleStream().toArray();
    }

    double round(double value) {
        return this == FLOAT ? (float) value : value;
    }

    Object array(double... values) {
        Object array = Array.newInstance(element, values.length);
        for (int i = 0; i < values.length; i++) Array.set(array, i, scalar(values[i]));
        return array;
    }

    static double[] doubles(Object array) {
        double[] values = new double[Array.getLength(array)];
        Arrays.setAll(values, i -> Array.getDouble(array, i));
        return values;
    }

    private Object scalar(double value) {
        if (this == FLOAT) return (float) value;
        return value;
    }

    /** Calls a method of {@link Vectors}, and returns its number, or NaN if it is void. */
    double vectors(String name, Object... arguments) {
        return call(Vectors.class, name, arguments) instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    Object wrap(Object array, int rows, int columns) {
        return call(matrix, "wrap", array, rows, columns);
    }

    /** Calls a method of an object, or a static one of a class. Double arguments become this precision's. */
    Object call(Object target, String name, Object... arguments) {
        Object[] converted = Arrays.stream(arguments)
                .map(argument -> argument instanceof Double value ? scalar(value) : argument)
                .toArray();
        Class<?>[] types = Arrays.stream(converted).map(this::typeOf).toArray(Class<?>[]::new);
        try {
            Method method = (target instanceof Class<?> type ? type : target.getClass()).getMethod(name, types);
            return method.invoke(target, converted);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof RuntimeException refusal) throw refusal;
            throw new LinkageError(name, e);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    private Class<?> typeOf(Object argument) {
        if (argument instanceof Integer) return int.class;
        return argument instanceof Number ? element : argument.getClass();
    }
}
