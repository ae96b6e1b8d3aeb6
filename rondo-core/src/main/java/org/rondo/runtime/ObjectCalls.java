package org.rondo.runtime;

import java.util.AbstractList;
import java.util.List;
import org.rondo.collective.Collective;
import org.rondo.matching.Group;
import org.rondo.memory.Memory;
import org.rondo.reduce.Element;

/** The collectives on encoded objects: they exchange the sizes, and then the bytes. */
public final class ObjectCalls {
    private final Group group;
    private final CollectiveCalls calls;
    private final PartCalls parts;

    ObjectCalls(Group group, CollectiveCalls calls, PartCalls parts) {
        this.group = group;
        this.calls = calls;
        this.parts = parts;
    }

    /** Only the root's bytes count. */
    public byte[] broadcast(byte[] encoded, int root) {
        try (var _ = calls.hold()) {
            Arguments.root(group, root);
            int[] size = {encoded.length};
            calls.joinSteps();
            calls.broadcast(Collective.BROADCAST_OBJECT, Buffer.of(Memory.of(size), Element.INT), root);
            byte[] bytes = group.rank() == root ? encoded : new byte[size[0]];
            calls.broadcast(Collective.BROADCAST_OBJECT, Buffer.of(bytes), root);
            return bytes;
        }
    }

    public List<byte[]> gather(byte[] encoded, int root) {
        try (var _ = calls.hold()) {
            Arguments.root(group, root);
            calls.joinSteps();
            long[] bounds =
                    Bounds.of(parts.allGatherLongs(Collective.GATHER_OBJECT_SIZES, Element.BYTE, encoded.length));
            Buffer whole = group.rank() == root ? parts.zeros(Element.BYTE, Bounds.total(bounds)) : null;
            parts.gather(Collective.GATHER_OBJECTS, Buffer.of(encoded), whole, root, bounds);
            return whole == null ? List.of() : cut(whole, bounds);
        }
    }

    public List<byte[]> allGather(byte[] encoded) {
        PartCalls.Joined all =
                parts.allGather(Collective.ALL_GATHER_OBJECTS, Collective.ALL_GATHER_OBJECTS, Buffer.of(encoded));
        return cut(all.whole(), all.bounds());
    }

    /** Each part is copied as it is asked for, so that all need not be held twice. */
    private List<byte[]> cut(Buffer whole, long[] bounds) {
        return new AbstractList<>() {
            @Override
            public byte[] get(int rank) {
                byte[] part = new byte[(int) Bounds.count(bounds, rank)];
                Memory.copy(whole.memory(), bounds[rank], Memory.of(part), 0, part.length);
                return part;
            }

            @Override
            public int size() {
                return group.size();
            }
        };
    }

    /** Only the root's objects count. */
    public byte[] scatter(byte[][] encoded, int root) {
        try (var _ = calls.hold()) {
            Arguments.root(group, root);
            long[] sizes = new long[group.size()];
            Buffer whole = null;
            if (group.rank() == root) {
                if (encoded.length != group.size()) {
                    throw new IllegalArgumentException("scatterObjects needs a value for each of " + group.size()
                            + " ranks, not " + encoded.length);
                }
                for (int rank = 0; rank < sizes.length; rank++) sizes[rank] = encoded[rank].length;
                whole = Buffer.of(Memory.ofRows(encoded), Element.BYTE);
            }
            calls.joinSteps();
            calls.broadcast(Collective.SCATTER_OBJECT_SIZES, Buffer.of(sizes), root);
            byte[] own = new byte[(int) sizes[group.rank()]];
            parts.scatter(Collective.SCATTER_OBJECTS, whole, Buffer.of(own), root, Bounds.of(sizes));
            return own;
        }
    }
}
