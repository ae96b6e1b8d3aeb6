package mpi;

import static mpi.Movements.as;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rondo.DataType;
import org.rondo.Partition;
import org.rondo.Parts;
import org.rondo.Span;
import org.rondo.Team;

/** The collectives that combine data. A call is in place when its two regions are the same. */
final class Reductions {
    enum Kind {
        REDUCE,
        ALL_REDUCE,
        SCAN,
        EXCLUSIVE_SCAN
    }

    private Reductions() {}

    /** {@code out} is null on the ranks that a {@link Kind#REDUCE} leaves without a result. */
    static void reduce(Team team, Kind kind, Region in, @Nullable Region out, Op op, int root) {
        boolean getsResult = kind != Kind.EXCLUSIVE_SCAN || team.rank() > 0;
        if (out != null && getsResult) out.checkWritable();
        if (in.holdsObjects()) {
            reduceObjects(team, kind, in, out, op, root);
            return;
        }
        org.rondo.Op operator = Op.checked(op).on(in.type, in.count);
        DataType element = op.elementOf(in.type);
        Span source = as(read(in, out), element);
        if (out == null) {
            team.reduce(source, null, operator, root);
            return;
        }
        Span target = out.target();
        Span result = as(target, element);
        if (kind == Kind.ALL_REDUCE) team.allReduce(source, result, operator);
        else if (kind == Kind.REDUCE) team.reduce(source, result, operator, root);
        else if (kind == Kind.SCAN) team.scan(source, result, operator);
        else team.exclusiveScan(source, result, operator);
        if (getsResult) out.store(target);
    }

    static Request start(Team team, Kind kind, Region in, @Nullable Region out, Op op, int root) {
        Movements.refuseObjects(in);
        org.rondo.Op operator = Op.checked(op).on(in.type, in.count);
        DataType element = op.elementOf(in.type);
        Span source = as(read(in, out), element);
        if (out == null) return Request.ofCollective(team.startReduce(source, null, operator, root), () -> {});
        out.checkWritable();
        Span target = out.target();
        return Request.ofCollective(
                kind == Kind.REDUCE
                        ? team.startReduce(source, as(target, element), operator, root)
                        : team.startAllReduce(source, as(target, element), operator),
                () -> out.store(target));
    }

    private static Span read(Region in, @Nullable Region out) {
        in.checkNumbers();
        if (out != null) out.checkNumbers();
        return out != null && !in.startsWith(out) && in.overlaps(out) ? in.copy() : in.read();
    }

    /** Objects have no fixed size, so the core cannot combine them: each rank folds those that it needs. */
    private static void reduceObjects(Team team, Kind kind, Region in, @Nullable Region out, Op op, int root) {
        Op.checked(op).checkTakesObjects();
        // The core checks the root, and that the ranks agree on it.
        if (kind == Kind.REDUCE) team.broadcast(Span.of(new byte[0]), root);
        Parts parts = team.allGather(in.read());
        int last = switch (kind) {
            case REDUCE, ALL_REDUCE -> team.size() - 1;
            case SCAN -> team.rank();
            case EXCLUSIVE_SCAN -> team.rank() - 1;
        };
        if (out == null || last < 0) return;
        Region result = out.blank();
        Region operand = out.blank();
        result.store(parts.from(last));
        for (int rank = last - 1; rank >= 0; rank--) {
            operand.store(parts.from(rank));
            op.call(operand, result);
        }
        out.store(result.read());
    }

    /** The items of a reduce-scatter, how they are dealt out, and where this rank's share goes. */
    record Shares(Region in, Partition parts, long start, Region out) {
        /** The regions only mark where the buffers start. */
        static Shares of(Team team, Region from, Region to, int[] counts) {
            Partition parts = partition(team, counts);
            Region in = from.at(0, (int) Math.min(parts.total(), Integer.MAX_VALUE));
            Region out = to.at(0, counts[team.rank()]);
            out.checkWritable();
            in.checkNumbers();
            out.checkNumbers();
            return new Shares(in, parts, parts.start(team.rank()), out);
        }

        void takeFrom(Region all) {
            out.store(all.at(start, out.count).read());
        }
    }

    static void reduceScatter(Team team, Shares shares, Op op) {
        Region in = shares.in;
        Region out = shares.out;
        if (Op.checked(op).isUserDefined() || in.holdsObjects()) {
            // A user's function gets all the items at once, so they cannot be divided first.
            Region all = in.blank();
            reduce(team, Kind.ALL_REDUCE, in, all, op, 0);
            shares.takeFrom(all);
            return;
        }

        org.rondo.Op operator = op.on(in.type, in.count);
        DataType element = op.elementOf(in.type);
        Span target = out.target();
        team.reduceScatter(
                as(in.sharesBufferWith(out) ? in.copy() : in.read(), element),
                as(target, element),
                operator,
                shares.parts.times(in.type.map.size() / element.byteSize()));
        out.store(target);
    }

    private static Partition partition(Team team, int[] counts) {
        MPIException.checkLength("counts", counts.length, team.size());
        long[] items = new long[team.size()];
        for (int rank = 0; rank < items.length; rank++) {
            if (counts[rank] < 0) throw MPIException.negative("count", counts[rank]);
            items[rank] = counts[rank];
        }
        return Partition.of(items);
    }

    /** Combines neighbours and repeats, as the core does, and returns the operand that holds the result. */
    static Region fold(Region[] operands, Op op) {
        for (int left = operands.length; left > 1; left = Math.ceilDiv(left, 2)) {
            for (int i = 0; i < left; i += 2) {
                if (i + 1 < left) reduceLocal(operands[i], operands[i + 1], op);
                operands[i / 2] = operands[Math.min(i + 1, left - 1)];
            }
        }
        return operands[0];
    }

    static int[] evenCounts(Team team, int count) {
        int[] counts = new int[team.size()];
        Arrays.fill(counts, count);
        return counts;
    }

    static void reduceLocal(Region in, Region inOut, Op op) {
        if (in.holdsObjects()) {
            Op.checked(op).checkTakesObjects();
            op.call(in, inOut);
            return;
        }
        DataType element = Op.checked(op).elementOf(in.type);
        Span result = inOut.read();
        op.on(in.type, in.count).apply(as(read(in, inOut), element), as(result, element));
        inOut.store(result);
    }
}
