package mpi;

import java.nio.ByteBuffer;
import org.rondo.DataType;
import org.rondo.Span;

/** Packed data is what a message of the same items would hold. Objects have their length in front. */
final class Packing {
    private Packing() {}

    static int size(int count, Datatype type) {
        if (count < 0) throw MPIException.negative("count", count);
        if (Datatype.checked(type).base == Base.OBJECT) {
            throw new MPIException(MPI.ERR_TYPE, "The packed size of objects is not known in advance");
        }
        long bytes = count * type.map.size();
        if (bytes > Integer.MAX_VALUE) throw new MPIException(MPI.ERR_COUNT, bytes + " bytes do not fit in an array");
        return (int) bytes;
    }

    static int pack(Region items, byte[] packed, int position) {
        Span data = items.read().as(DataType.BYTE);
        int header = items.holdsObjects() ? Integer.BYTES : 0;
        room(packed, position, header + data.count())
                .slice(header, data.count())
                .copyFrom(data);
        if (header > 0) ByteBuffer.wrap(packed).putInt(position, (int) data.count());
        return position + header + (int) data.count();
    }

    static int unpack(byte[] packed, int position, Region items) {
        int start = position;
        long length = items.bytes;
        if (items.holdsObjects()) {
            room(packed, position, Integer.BYTES);
            length = ByteBuffer.wrap(packed).getInt(position);
            start += Integer.BYTES;
        }
        items.store(room(packed, start, length));
        return start + (int) length;
    }

    private static Span room(byte[] packed, int position, long length) {
        if (position < 0 || length < 0 || length > packed.length - position) {
            throw new MPIException(
                    MPI.ERR_TRUNCATE,
                    length + " packed bytes at position " + position + " do not fit in an array of " + packed.length);
        }
        return Span.of(packed).slice(position, length);
    }
}
