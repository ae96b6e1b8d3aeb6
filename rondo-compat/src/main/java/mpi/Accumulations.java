package mpi;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rondo.DataType;
import org.rondo.Span;
import org.rondo.bridge.ByteWindow;

/** The atomic calls of a window. */
final class Accumulations {
    private final ByteWindow window;
    private final Targets targets;

    Accumulations(ByteWindow window, Targets targets) {
        this.window = window;
        this.targets = targets;
    }

    /** The data is null for {@code NO_OP}, and the result if the items as they were are not wanted. */
    void accumulate(
            @Nullable Region data,
            @Nullable Region result,
            int rank,
            int displacement,
            int count,
            Datatype type,
            Op op) {
        String call = result == null ? "accumulate" : "getAccumulate";
        Predefined operator = check(op, Datatype.checked(type), result != null);
        if (rank == MPI.PROC_NULL) return;
        long bytes = bytesOf(count, type, data != null ? data : requireNonNull(result));
        if (data != null) {
            data.checkNumbers();
            Targets.checkFits(call, data.bytes, bytes);
            bytes = data.bytes;
        }
        if (result != null) {
            long _ = bytesOf(count, type, result);
            Targets.checkFits(call, bytes, result.bytes);
            result.checkWritable();
        }
        Runs runs = targets.locate(call, rank, displacement, type, bytes);
        Span operands = data == null ? null : result != null && data.overlaps(result) ? data.copy() : data.read();
        Span previous = result == null ? null : result.target();
        Datatype.Compound parts = type.compound;
        if (operator == Predefined.LXOR || (parts != null && !parts.complex())) {
            Datatype item = parts == null ? Datatype.basic(type.base) : Datatype.compound("a pair", parts, 1);
            updateItems(runs, item, operands, previous, rank, op);
        } else {
            DataType element = op.elementOf(type);
            org.rondo.Op combining = combines(operator) ? op.on(type, count) : null;
            Span old = previous == null ? null : part(previous, 0, bytes).as(element);
            if (operands == null) window.read(requireNonNull(old), rank, runs.bounds());
            else window.accumulate(operands.as(element), combining, old, rank, runs.bounds());
        }
        if (result != null) result.store(requireNonNull(previous), bytes);
    }

    private static boolean combines(@Nullable Predefined operator) {
        return operator != Predefined.REPLACE && operator != Predefined.NO_OP;
    }

    private static Predefined check(Op op, Datatype type, boolean fetches) {
        Predefined operator = Op.checked(op).predefined();
        if (operator == null) {
            throw new MPIException(
                    MPI.ERR_OP,
                    "A window takes only predefined operators. Lock the rank, get the items, combine them and put them back.");
        }
        if (operator == Predefined.NO_OP && !fetches)
            throw new MPIException(MPI.ERR_OP, "MPI_NO_OP is only for getAccumulate and fetchAndOp");
        if (type.base == Base.MIXED && type.compound == null)
            throw new MPIException(MPI.ERR_TYPE, "The items of an accumulation must all have one predefined type");
        if (combines(operator)) op.checkTakes(type);
        return operator;
    }

    private static long bytesOf(int count, Datatype type, Region own) {
        if (own.type.base != type.base || !Objects.equals(own.type.compound, type.compound))
            throw Targets.unlike(own.type, type);
        return Targets.bytesOf(count, type, own);
    }

    private static Span part(Span packed, long at, long length) {
        return packed.as(DataType.BYTE).slice(at, length);
    }

    /** The core has neither pairs as MPI lays them out nor a logical XOR, so each item is exchanged for its new value. */
    private void updateItems(
            Runs runs, Datatype item, @Nullable Span operands, @Nullable Span previous, int rank, Op op) {
        long size = item.map.size();
        runs.forEach((at, packedAt, length) -> {
            for (long start = Math.ceilDiv(packedAt, size) * size; start < packedAt + length; start += size) {
                Span operand = operands == null ? null : part(operands, start, size);
                Region old = updateItem(item, operand, op, rank, at + start - packedAt);
                if (previous != null)
                    part(previous, start, size).copyFrom(old.read().as(DataType.BYTE));
            }
        });
    }

    /** Returns the item as it was. */
    private Region updateItem(Datatype item, @Nullable Span operand, Op op, int rank, long offset) {
        DataType element = item.compound == null ? item.base.element : DataType.BYTE;
        byte[] seen = new byte[(int) item.map.dataHigh()];
        window.read(Span.of(seen).as(element), rank, new long[] {offset, seen.length});
        for (boolean done = operand == null; !done; ) {
            byte[] expected = seen.clone();
            byte[] value = seen.clone();
            Region updated = Region.of(value, 1, item);
            Region given = combines(op.predefined()) ? updated.blank() : updated;
            given.store(requireNonNull(operand));
            if (combines(op.predefined())) Reductions.reduceLocal(given, updated, op);
            window.compareAndExchange(
                    Span.of(expected), Span.of(value), Span.of(seen).as(element), rank, offset);
            done = Arrays.equals(seen, expected);
        }
        return Region.of(seen, 1, item);
    }

    void compareAndSwap(Region value, Region expected, Region result, int rank, int displacement) {
        Datatype type = result.type;
        if (type.element == null)
            throw new MPIException(MPI.ERR_TYPE, "compareAndSwap takes a type of one number, not " + type);
        if (rank == MPI.PROC_NULL) return;
        result.checkWritable();
        long offset = targets.locate("compareAndSwap", rank, displacement, type, result.bytes)
                .low();
        Span previous = result.target();
        window.compareAndExchange(expected.read(), value.read(), previous, rank, offset);
        result.store(previous);
    }
}
