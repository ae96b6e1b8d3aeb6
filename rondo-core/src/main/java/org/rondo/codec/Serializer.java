package org.rondo.codec;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.lang.reflect.Proxy;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Java serialization of the classes that {@link SerialClasses} admits. The sender checks too, to fail at the cause. */
public final class Serializer<T> {
    /** A hash table may have this many slots for each byte that describes it. */
    private static final int SLOTS_PER_BYTE = 8;

    /** Arrays up to this length need no bytes to show for it, as in {@link java.util.Collections#nCopies}. */
    private static final int FREE_SLOTS = 1 << 24;

    private final Class<T> type;
    private final List<Class<?>> roots;

    public Serializer(Class<T> type, List<Class<?>> allowed) {
        if (type.isPrimitive()) throw new IllegalArgumentException("Use the wrapper class of " + type);
        this.type = type;
        this.roots = Stream.concat(Stream.of(type), allowed.stream()).toList();
    }

    public byte[] encode(T value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Output output = new Output(bytes)) {
            output.writeObject(value);
        } catch (IOException | Refusal | StackOverflowError e) {
            throw new IllegalArgumentException(
                    "Cannot encode a " + value.getClass().getTypeName() + ": " + reason(e), e);
        }
        return bytes.toByteArray();
    }

    public T decode(byte[] bytes) {
        try (Input input = new Input(bytes)) {
            return type.cast(input.readObject());
        } catch (IOException | ClassNotFoundException | RuntimeException | StackOverflowError e) {
            throw new IllegalArgumentException("Cannot decode a " + type.getTypeName() + ": " + reason(e), e);
        }
    }

    private static String reason(Throwable failure) {
        if (failure.getCause() instanceof Refusal refusal) return reason(refusal);
        return switch (failure) {
            case Refusal refusal -> String.valueOf(refusal.getMessage());
            case NotSerializableException e -> e.getMessage() + " is not Serializable";
            case StackOverflowError _ -> "it is nested too deeply for Java serialization";
            default -> failure.toString();
        };
    }

    /** Unchecked, because an output stream answers an {@link IOException} by serializing it. */
    private static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;

        Refusal(String message) {
            super(message);
        }

        Refusal(Class<?> refused) {
            this(refused.getTypeName() + " is not allowed. If it should be, pass it to Codec.serializable as well");
        }
    }

    private final class Output extends ObjectOutputStream {
        private final SerialClasses classes = new SerialClasses(roots);

        Output(ByteArrayOutputStream bytes) throws IOException {
            super(bytes);
        }

        @Override
        protected void annotateClass(Class<?> written) {
            if (!classes.admit(written)) throw new Refusal(written);
        }

        @Override
        protected void annotateProxyClass(Class<?> written) {
            throw new Refusal(Proxy.class.getName() + " objects are not allowed");
        }
    }

    private final class Input extends ObjectInputStream {
        private final SerialClasses classes = new SerialClasses(roots);
        private final long maxArrayLength;

        Input(byte[] bytes) throws IOException {
            super(new ByteArrayInputStream(bytes));
            maxArrayLength = Math.max(FREE_SLOTS, (long) SLOTS_PER_BYTE * bytes.length);
            // A filter set for the whole JVM still applies.
            setObjectInputFilter(ObjectInputFilter.merge(this::checkLength, getObjectInputFilter()));
        }

        private ObjectInputFilter.Status checkLength(ObjectInputFilter.FilterInfo info) {
            if (info.arrayLength() <= maxArrayLength) return ObjectInputFilter.Status.ALLOWED;
            throw new Refusal("an array of " + info.arrayLength() + " elements cannot come from so few bytes");
        }

        /** Classes are checked here, where the stream names them, so in the same order as they were when written. */
        @Override
        protected Class<?> resolveClass(ObjectStreamClass described) throws IOException, ClassNotFoundException {
            Class<?> found = load(described);
            if (!classes.admit(found)) throw new Refusal(found);
            return found;
        }

        @Override
        protected Class<?> resolveProxyClass(String[] interfaces) {
            throw new Refusal(Proxy.class.getName() + " objects are not allowed");
        }

        /** The default is Rondo's own loader, which cannot see the classes of a program run from source. */
        private Class<?> load(ObjectStreamClass described) throws IOException, ClassNotFoundException {
            Set<ClassLoader> loaders = new LinkedHashSet<>();
            for (Class<?> root : roots) loaders.add(root.getClassLoader());
            loaders.add(Thread.currentThread().getContextClassLoader());
            loaders.remove(null);
            for (ClassLoader loader : loaders) {
                try {
                    return Class.forName(described.getName(), false, loader);
                } catch (ClassNotFoundException _) {
                    // The next loader may have it.
                }
            }
            return super.resolveClass(described);
        }
    }
}
