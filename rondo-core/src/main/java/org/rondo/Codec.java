package org.rondo;

import java.util.List;
import org.rondo.codec.Format;
import org.rondo.codec.Formats;
import org.rondo.codec.ListFormat;
import org.rondo.codec.ScalarFormat;
import org.rondo.codec.Serializer;
import org.rondo.codec.StrictUtf8;

/**
 * Turns objects into bytes and back, so that ranks can exchange them. Objects are always copied, also between threads.
 * Ranks on threads may share a codec, so it should keep no state.
 *
 * @param <T> the type of the objects
 */
public interface Codec<T> {
    /**
     * {@return the bytes from which {@link #decode} makes an equal object}
     *
     * @param value the object
     */
    byte[] encode(T value);

    /**
     * {@return a new object}
     *
     * @param bytes what {@link #encode} returned, on this rank or another
     */
    T decode(byte[] bytes);

    /**
     * {@return a codec for strings, as UTF-8} It throws {@link IllegalArgumentException} for a string with half a
     * surrogate pair, and for bytes that are not UTF-8.
     */
    static Codec<String> string() {
        return new FunctionCodec<>(StrictUtf8::encode, StrictUtf8::decode, ScalarFormat.STRING);
    }

    /**
     * {@return a codec for a record, about as fast as packing it by hand} Its components may be primitives and their
     * wrappers, strings, enums, arrays, {@link List}s and records, nested in any way, and any object may be null. A record
     * is rebuilt by its canonical constructor, which must keep what it has once made, and a list as an {@link
     * java.util.ArrayList}. An object that appears twice comes back as two.
     *
     * <p>{@code decode} throws {@link IllegalArgumentException} for the bytes of a record whose components have other
     * names or types. In a named module, the record must be public and exported, or its package open to {@code org.rondo}.
     *
     * @param <R> the type of the records
     * @param type their class
     * @throws IllegalArgumentException naming a component of any other type
     */
    static <R extends Record> Codec<R> record(Class<R> type) {
        return of(type);
    }

    /**
     * {@return a codec like {@link #record} for any class that a component may have} Such are {@code Long.class},
     * {@code double[].class} and an enum.
     *
     * @param <T> the type of the objects
     * @param type their class
     * @throws IllegalArgumentException if the type is primitive, or is or holds any other
     */
    static <T> Codec<T> of(Class<T> type) {
        return FunctionCodec.of(Formats.of(type), type.getTypeName());
    }

    /**
     * {@return a codec for lists} They may hold nulls, and come back as {@link java.util.ArrayList}s.
     *
     * @param <T> the type of the elements
     * @param element their codec
     */
    static <T> Codec<List<T>> list(Codec<T> element) {
        return FunctionCodec.of(new ListFormat(Format.of(element, element::encode, element::decode)), "list");
    }

    /**
     * {@return a codec that uses Java serialization, for a limited set of classes} An object may contain:
     *
     * <ul>
     *   <li>records, enums, and the JDK's strings, numbers, collections, times and exceptions;
     *   <li>{@code type}, the classes that its fields declare, type arguments included, and so on through their fields,
     *       with the classes nested in them;
     *   <li>subclasses of those declared classes that are not the JDK's own, so a field of type {@code Object} admits
     *       nothing more;
     *   <li>arrays of all these.
     * </ul>
     *
     * <p>For any other class, and for one that is not {@link java.io.Serializable}, {@code encode} throws an
     * {@link IllegalArgumentException} that names it. So does {@code decode}, before it runs any code of that class.
     *
     * @param <T> the type of the objects
     * @param type their class, or a supertype
     * @throws IllegalArgumentException if the type is primitive
     */
    static <T> Codec<T> serializable(Class<T> type) {
        return FunctionCodec.of(new Serializer<>(type, List.of()));
    }

    /**
     * {@return a codec like {@link #serializable(Class)} that admits more classes}
     *
     * @param <T> the type of the objects
     * @param type their class, or a supertype
     * @param allowed classes to treat as if a field of {@code type} declared them
     * @throws IllegalArgumentException if the type is primitive
     */
    static <T> Codec<T> serializable(Class<T> type, Class<?>... allowed) {
        return FunctionCodec.of(new Serializer<>(type, List.of(allowed)));
    }
}
