package org.rondo;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rondo.collective.Collective;
import org.rondo.matching.Group;
import org.rondo.matching.Operation;
import org.rondo.memory.Memory;

/** The collectives on objects: encode, exchange the sizes, exchange the bytes, decode. */
final class TeamObjects {
    private final Group group;
    private final TeamCollectives collectives;

    TeamObjects(Group group, TeamCollectives collectives) {
        this.group = group;
        this.collectives = collectives;
    }

    static <T> byte[] encode(T value, Codec<T> codec) {
        return requireNonNull(codec.encode(value), "The codec returned null");
    }

    /** The memory is the array that the mailbox made for an object. */
    static <T> T decode(Memory received, Codec<T> codec) {
        return codec.decode((byte[]) requireNonNull(received.array()));
    }

    static <T> ObjectMessage<T> decode(Status status, @Nullable Operation receive, Codec<T> codec) {
        return new ObjectMessage<>(status, receive == null || receive.cancelled ? null : decode(receive.data, codec));
    }

    <T> T broadcast(@Nullable T value, Codec<T> codec, int root) {
        try (var _ = collectives.hold()) {
            Arguments.root(group, root);
            requireNonNull(codec, "codec");
            byte[] bytes = group.rank() == root
                    ? encode(requireNonNull(value, "The value is null on the root"), codec)
                    : new byte[0];
            int[] size = {bytes.length};
            collectives.joinSteps();
            collectives.broadcast(Collective.BROADCAST_OBJECT, Span.of(size), root);
            if (group.rank() != root) bytes = new byte[size[0]];
            collectives.broadcast(Collective.BROADCAST_OBJECT, Span.of(bytes), root);
            return codec.decode(bytes);
        }
    }

    <T> List<T> gather(T value, Codec<T> codec, int root) {
        try (var _ = collectives.hold()) {
            Arguments.root(group, root);
            Span own = Span.of(encode(value, codec));
            collectives.joinSteps();
            Partition parts =
                    Partition.of(collectives.allGatherLongs(Collective.GATHER_OBJECT_SIZES, own.type, own.count));
            Span whole = group.rank() == root ? collectives.zeros(own.type, parts.total()) : null;
            collectives.join(Collective.GATHER_OBJECTS, own, whole, root, parts);
            return whole == null ? List.of() : decodeAll(new Parts(whole, parts), codec);
        }
    }

    <T> List<T> allGather(T value, Codec<T> codec) {
        Span own = Span.of(encode(value, codec));
        return decodeAll(
                collectives.allGather(Collective.ALL_GATHER_OBJECTS, Collective.ALL_GATHER_OBJECTS, own), codec);
    }

    private <T> List<T> decodeAll(Parts parts, Codec<T> codec) {
        List<T> values = new ArrayList<>();
        for (int rank = 0; rank < group.size(); rank++)
            values.add(codec.decode(parts.from(rank).toByteArray()));
        return Collections.unmodifiableList(values);
    }

    <T> T scatter(@Nullable List<? extends T> values, Codec<T> codec, int root) {
        try (var _ = collectives.hold()) {
            Arguments.root(group, root);
            requireNonNull(codec, "codec");
            long[] sizes = new long[group.size()];
            Span whole = null;
            if (group.rank() == root) {
                if (requireNonNull(values, "The list is null on the root").size() != group.size()) {
                    throw new IllegalArgumentException("scatterObjects needs a value for each of " + group.size()
                            + " ranks, not " + values.size());
                }
                byte[][] encoded =
                        values.stream().map(value -> encode(value, codec)).toArray(byte[][]::new);
                for (int rank = 0; rank < sizes.length; rank++) sizes[rank] = encoded[rank].length;
                whole = Span.of(encoded);
            }
            collectives.joinSteps();
            collectives.broadcast(Collective.SCATTER_OBJECT_SIZES, Span.of(sizes), root);
            byte[] own = new byte[(int) sizes[group.rank()]];
            collectives.scatter(Collective.SCATTER_OBJECTS, whole, Span.of(own), root, Partition.of(sizes));
            return codec.decode(own);
        }
    }
}
