package mpi;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rondo.DataType;
import org.rondo.Parts;
import org.rondo.Span;
import org.rondo.Team;

/**
 * The collectives that move data. {@code varying} says that the ranks' parts may differ in size, as those of objects
 * always do. A side that only the root has is null elsewhere.
 */
final class Movements {
    private Movements() {}

    static void broadcast(Team team, Region data, int root) {
        boolean isRoot = team.rank() == root;
        if (!isRoot) data.checkWritable();
        Span span = isRoot ? data.read() : data.target();
        if (data.holdsObjects()) {
            long[] length = {span.count()};
            team.broadcast(Span.of(length), root);
            if (!isRoot) span = Span.zeros(span.type(), length[0]);
        }
        team.broadcast(span, root);
        if (!isRoot) data.store(span);
    }

    static Request startBroadcast(Team team, Region data, int root) {
        refuseObjects(data);
        if (team.rank() == root) return Request.ofCollective(team.startBroadcast(data.read(), root), () -> {});
        data.checkWritable();
        Span target = data.target();
        return Request.ofCollective(team.startBroadcast(target, root), () -> data.store(target));
    }

    static void refuseObjects(Region data) {
        if (data.holdsObjects()) throw new MPIException(MPI.ERR_TYPE, "MPI.OBJECT needs a blocking collective");
    }

    static void checkRoot(int root, int size) {
        if (root < 0 || root >= size) {
            throw new MPIException(
                    MPI.ERR_ROOT, "The root cannot be rank " + root + ": the ranks are 0 to " + (size - 1));
        }
    }

    static void gather(Team team, Region part, @Nullable Blocks whole, int root, boolean varying) {
        checkRoot(root, team.size());
        part.checkAccess();
        if (whole != null) whole.checkWritable();
        Span in = read(part, whole);
        boolean uneven = varying || part.holdsObjects();
        long[] bytes = uneven ? sizesOfAll(team, in) : evenSizes(team, in);
        Span out = whole == null ? null : whole.target(bytes);
        Span typed = out == null ? null : as(out, in.type());
        if (uneven) team.gather(in, typed, root, Blocks.partition(bytes, in.type()));
        else team.gather(in, typed, root);
        if (whole != null) whole.store(requireNonNull(out), bytes);
    }

    static void allGather(Team team, Region part, Blocks whole, boolean varying) {
        whole.checkWritable();
        Span in = read(part, whole);
        long[] bytes = part.holdsObjects() ? sizesOfAll(team, in) : varying ? whole.capacities() : evenSizes(team, in);
        Span out = whole.target(bytes);
        if (varying || part.holdsObjects()) team.allGather(in, as(out, in.type()), Blocks.partition(bytes, in.type()));
        else team.allGather(in, as(out, in.type()));
        whole.store(out, bytes);
    }

    /** The root's part is null if it stays in place. */
    static void scatter(Team team, @Nullable Blocks whole, @Nullable Region part, int root, boolean varying) {
        Region own = part != null ? part : requireNonNull(whole).start;
        own.checkWritable();
        Blocks.Packed in = whole == null ? null : whole.read(own);
        DataType element = whole == null ? own.type.base.element : commonElement(own, whole);
        long[] bytes = in == null ? new long[team.size()] : in.bytes();
        boolean uneven = varying || own.holdsObjects();
        if (uneven) team.broadcast(Span.of(bytes), root);
        long length = uneven || in != null ? bytes[team.rank()] : own.bytes;
        Span out = length == own.bytes && !own.holdsObjects()
                ? own.target()
                : Span.zeros(element, length / element.byteSize());
        Span typed = in == null ? null : as(in.data(), element);
        if (uneven) team.scatter(typed, as(out, element), root, Blocks.partition(bytes, element));
        else team.scatter(typed, as(out, element), root);
        if (part != null) part.store(out);
    }

    static void allToAll(Team team, Blocks sent, Blocks received, boolean varying) {
        checkTypes(sent.start, received.start);
        received.checkWritable();
        Blocks.Packed in = sent.read(received.start);
        DataType element = in.data().type();
        if (varying || sent.start.holdsObjects()) {
            Parts parts = team.allToAll(in.data(), Blocks.partition(in.bytes(), element));
            long[] bytes = new long[team.size()];
            Arrays.setAll(bytes, rank -> parts.partition().count(rank) * element.byteSize());
            received.store(parts.data(), bytes);
        } else {
            Span out = received.target(in.bytes());
            team.allToAll(in.data(), as(out, element));
            received.store(out, in.bytes());
        }
    }

    private static Span read(Region part, @Nullable Blocks whole) {
        if (whole == null) return part.read();
        return as(part.sharesBufferWith(whole.start) ? part.copy() : part.read(), commonElement(part, whole));
    }

    /** The ranks that have only a part know only its type. An empty part's type does not matter. */
    private static DataType commonElement(Region part, Blocks whole) {
        if (part.bytes == 0) return whole.start.type.base.element;
        checkTypes(part, whole.start);
        return part.type.base.element;
    }

    private static void checkTypes(Region one, Region other) {
        Base first = one.type.base;
        Base second = other.type.base;
        if (first != second && (one.holdsObjects() || other.holdsObjects() || !(first.isRaw() || second.isRaw()))) {
            throw new MPIException(
                    MPI.ERR_TYPE, "The two sides of a collective are " + one.type + " and " + other.type);
        }
    }

    static Span as(Span span, DataType type) {
        return span.type().equals(type) ? span : span.as(type);
    }

    private static long[] evenSizes(Team team, Span part) {
        long[] bytes = new long[team.size()];
        Arrays.fill(bytes, part.byteSize());
        return bytes;
    }

    private static long[] sizesOfAll(Team team, Span part) {
        long[] bytes = new long[team.size()];
        team.allGather(Span.of(new long[] {part.byteSize()}), Span.of(bytes));
        return bytes;
    }
}
