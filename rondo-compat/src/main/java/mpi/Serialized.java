package mpi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * The objects of one message, as one stream of Java serialization.
 *
 * <p>A probe sees only a message's length, but must tell how many objects it holds. So the stream is padded to a length
 * whose lowest bits say how many binary digits that number has, and whose next bits are those after its leading 1.
 */
final class Serialized {
    private static final int DIGIT_COUNT_BITS = 5;
    private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

    private Serialized() {}

    static byte[] encode(Object[] objects) {
        if (objects.length == 0) return new byte[0];
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(stream)) {
            for (Object object : objects) out.writeObject(object);
        } catch (NotSerializableException e) {
            throw new MPIException(
                    MPI.ERR_TYPE, "Cannot send an object: " + e.getMessage() + " is not Serializable", e);
        } catch (IOException e) {
            throw new MPIException(MPI.ERR_OTHER, "Cannot send an object: " + e, e);
        }
        int digits = Integer.SIZE - Integer.numberOfLeadingZeros(objects.length);
        long leadingOne = Integer.highestOneBit(objects.length);
        long code = (objects.length - leadingOne) << DIGIT_COUNT_BITS | digits;
        long length = stream.size() + Math.floorMod(code - stream.size(), leadingOne << DIGIT_COUNT_BITS);
        if (length > MAX_ARRAY_LENGTH) {
            throw new MPIException(MPI.ERR_COUNT, objects.length + " objects are too many for one message");
        }
        return Arrays.copyOf(stream.toByteArray(), (int) length);
    }

    static int count(long length) {
        int digits = (int) (length % (1 << DIGIT_COUNT_BITS));
        if (digits == 0) return 0;
        int leadingOne = 1 << (digits - 1);
        return leadingOne | ((int) (length >> DIGIT_COUNT_BITS) & (leadingOne - 1));
    }

    /** {@code destination} is the class of the array that the objects are for. */
    static Object[] decode(MemorySegment encoded, Class<?> destination) {
        Object[] objects = new Object[count(encoded.byteSize())];
        if (objects.length == 0) return objects;
        try (ObjectInputStream in = new Input(new ByteArrayInputStream(encoded.toArray(JAVA_BYTE)), destination)) {
            for (int i = 0; i < objects.length; i++) objects[i] = in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new MPIException(MPI.ERR_TYPE, "Cannot receive an object: " + e, e);
        }
        return objects;
    }

    /** The default loader is Rondo's own, which cannot see the classes of a program run from source. */
    private static final class Input extends ObjectInputStream {
        private final Class<?> destination;

        Input(InputStream bytes, Class<?> destination) throws IOException {
            super(bytes);
            this.destination = destination;
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass described) throws IOException, ClassNotFoundException {
            ClassLoader[] loaders = {Thread.currentThread().getContextClassLoader(), destination.getClassLoader()};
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
