package mpi;

import java.lang.reflect.Array;
import mpjbuf.Buffer;
import mpjbuf.BufferException;
import mpjbuf.Type;

/** Packs items into one of MPJ Express's own buffers, as one section, and unpacks them. */
final class Sections {
    private Sections() {}

    static int pack(Region items, Buffer packed, int position) {
        Region entries = entriesOf(items);
        entries.store(items.read());
        try {
            packed.writeAt(position);
        } catch (BufferException refused) {
            throw new MPIException(MPI.ERR_ARG, "Cannot pack: " + refused.getMessage(), refused);
        }
        packed.putSectionHeader(typeOf(items));
        packed.write(entries.buffer(), 0, entries.count);
        return packed.getSize();
    }

    static int unpack(Buffer packed, int position, Region items) {
        Region entries = entriesOf(items);
        try {
            int end = packed.readAt(position);
            Type held = packed.getSectionHeader();
            if (held != typeOf(items))
                throw new MPIException(MPI.ERR_TYPE, "Cannot unpack " + items.type + " from a section of " + held);
            int count = packed.getSectionSize();
            if (count > entries.count) {
                throw new MPIException(
                        MPI.ERR_TRUNCATE,
                        "Unpack takes a whole section, but this one has " + count + " elements, and there is room for "
                                + entries.count);
            }
            packed.read(entries.buffer(), 0, count);
            items.store(entries.at(0, count).read());
            return end;
        } catch (BufferException refused) {
            throw new MPIException(MPI.ERR_TYPE, "Cannot unpack " + items.type + ": " + refused.getMessage(), refused);
        }
    }

    /** Such a buffer travels as one object. */
    static void receive(Object[] message, Buffer into) {
        if (message.length == 0) return;
        if (message.length > 1 || !(message[0] instanceof Buffer sent))
            throw new MPIException(MPI.ERR_TYPE, "An mpjbuf.Buffer can receive only what another has sent");
        into.takeFrom(sent);
    }

    private static Region entriesOf(Region items) {
        Base base = items.type.base;
        int count = Math.toIntExact(items.bytes / base.width);
        return Region.of(Array.newInstance(base.component, count), 0, count, Datatype.basic(base));
    }

    private static Type typeOf(Region items) {
        return items.type.base.isRaw() ? Type.BYTE : Type.valueOf(items.type.base.name());
    }
}
