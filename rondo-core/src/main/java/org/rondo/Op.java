package org.rondo;

import java.util.List;
import java.util.Objects;
import org.rondo.reduce.Builtin;
import org.rondo.reduce.ItemKernel;
import org.rondo.reduce.Operator;
import org.rondo.reduce.Reducer;

/**
 * An operator for reductions and scans. Operands are combined in one fixed order, so a result has the same bits on
 * every rank, run and back end. Integers wrap, and unsigned types compare as unsigned.
 */
public final class Op {
    /** The sum, of integer, floating and complex types. */
    public static final Op SUM = new Op(new Operator(Builtin.SUM));

    /** The product, of integer, floating and complex types. */
    public static final Op PRODUCT = new Op(new Operator(Builtin.PRODUCT));

    /** The least value; as {@link Math#min(double, double)} for NaN and signed zero. */
    public static final Op MIN = new Op(new Operator(Builtin.MIN));

    /** The greatest value; as {@link Math#max(double, double)} for NaN and signed zero. */
    public static final Op MAX = new Op(new Operator(Builtin.MAX));

    /** Bitwise and, of integer types. */
    public static final Op AND = new Op(new Operator(Builtin.AND));

    /** Bitwise or, of integer types. */
    public static final Op OR = new Op(new Operator(Builtin.OR));

    /** Bitwise exclusive or, of integer types. */
    public static final Op XOR = new Op(new Operator(Builtin.XOR));

    /** 1 if no value is zero, else 0. */
    public static final Op LOGICAL_AND = new Op(new Operator(Builtin.LOGICAL_AND));

    /** 0 if every value is zero, else 1. */
    public static final Op LOGICAL_OR = new Op(new Operator(Builtin.LOGICAL_OR));

    /** The pair with the least value; among equal values, the one with the smaller index. */
    public static final Op MIN_LOC = new Op(new Operator(Builtin.MIN_LOC));

    /** The pair with the greatest value; among equal values, the one with the smaller index. */
    public static final Op MAX_LOC = new Op(new Operator(Builtin.MAX_LOC));

    private static final List<Op> PREDEFINED =
            List.of(SUM, PRODUCT, MIN, MAX, AND, OR, XOR, LOGICAL_AND, LOGICAL_OR, MIN_LOC, MAX_LOC);

    /** Elements of up to 32 bytes in items of this width still fit an array. */
    private static final int MAX_WIDTH = 1 << 24;

    /** The function of a user's operator. It must be associative, and must not call Rondo. */
    @FunctionalInterface
    public interface Combiner {
        /**
         * Combines two items. The spans are valid only during the call.
         *
         * @param left one item, from the lower ranks
         * @param rightAndResult one item, from the higher ranks; to be overwritten with the result
         */
        void combine(Span left, Span rightAndResult);
    }

    final Operator operator;

    private Op(Operator operator) {
        this.operator = operator;
    }

    /**
     * {@return an associative operator on items of {@code width} elements of any type} It need not commute. If it
     * throws, the run fails.
     *
     * @param name what reports call it; all ranks of a reduction must use the same
     * @param width the elements in one item
     * @param combiner the function, which ranks that are threads may call at the same time
     */
    public static Op of(String name, int width, Combiner combiner) {
        Objects.requireNonNull(name, "name");
        Objects.requireNonNull(combiner, "combiner");
        if (width < 1 || width > MAX_WIDTH) {
            throw new IllegalArgumentException("An item has 1 to " + MAX_WIDTH + " elements, not " + width);
        }
        return new Op(new Operator(name, width, type -> kernel(combiner, DataType.of(type), width)));
    }

    private static ItemKernel kernel(Combiner combiner, DataType type, int width) {
        return new ItemKernel(type.byteSize() * width, (left, right) -> {
            Span leftItem = new Span(left, type);
            Span rightItem = new Span(right, type);
            return () -> combiner.combine(leftItem, rightItem);
        });
    }

    /** {@return the predefined operators} */
    public static List<Op> values() {
        return PREDEFINED;
    }

    /**
     * {@return whether this operator can reduce a type}
     *
     * @param type the type of the elements
     */
    public boolean appliesTo(DataType type) {
        return operator.appliesTo(type.element);
    }

    /**
     * Applies this operator locally, item by item.
     *
     * @param left the left operands
     * @param rightAndResult the right operands, of the same type and count; overwritten with the results
     */
    public void apply(Span left, Span rightAndResult) {
        if (!left.type.equals(rightAndResult.type) || left.count != rightAndResult.count) {
            throw new IllegalArgumentException("Cannot combine " + left + " with " + rightAndResult);
        }
        operator.check(left.type.element, left.count);
        left.memory.checkLease();
        rightAndResult.memory.checkLease();
        Reducer reducer = new Reducer();
        reducer.addOperand(left.memory, 0);
        reducer.addOperand(rightAndResult.memory, 0);
        reducer.addTarget(rightAndResult.memory, 0);
        reducer.reduce(operator, left.type.element, left.byteSize());
    }

    /** {@return the name of this operator's constant, or the name that a user gave} */
    public String name() {
        return operator.name();
    }

    @Override
    public String toString() {
        return name();
    }
}
