package mpi;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;
import org.rondo.DataType;

/**
 * An operator for reductions. Operands are always combined in rank order, whether or not it commutes. Safe for several
 * threads.
 */
public final class Op implements Freeable {
    /** The most elements that the core gives to one call of a function. */
    private static final int MAX_WIDTH = 1 << 24;

    // Exactly one of these three is set.
    private final @Nullable Predefined predefined;
    private final @Nullable UserFunction function;
    private final @Nullable User_function arrayFunction;

    private final boolean commutes;
    private volatile boolean freed;

    Op(Predefined predefined) {
        this.predefined = predefined;
        this.function = null;
        this.arrayFunction = null;
        this.commutes = true;
    }

    /**
     * Makes an operator from a function in Open MPI's dialect.
     *
     * @param function the function
     * @param commute whether the order of operands does not matter
     */
    public Op(UserFunction function, boolean commute) {
        this.predefined = null;
        this.function = requireNonNull(function, "function");
        this.arrayFunction = null;
        this.commutes = commute;
    }

    /**
     * Makes an operator from a function in MPJ Express's dialect.
     *
     * @param function the function
     * @param commute whether the order of operands does not matter
     */
    public Op(User_function function, boolean commute) throws MPIException {
        this.predefined = null;
        this.function = null;
        this.arrayFunction = requireNonNull(function, "function");
        this.commutes = commute;
    }

    /**
     * Makes an operator from a function in MPJ Express's dialect.
     *
     * @param function the function
     * @param commute whether the order of operands does not matter
     * @param opCode ignored
     */
    public Op(User_function function, boolean commute, int opCode) throws MPIException {
        this(function, commute);
    }

    static Op checked(@Nullable Op op) {
        if (op == null || op.freed) throw new MPIException(MPI.ERR_OP, "The operator is null or has been freed");
        return op;
    }

    boolean isUserDefined() {
        return predefined == null;
    }

    void checkTakesObjects() {
        if (arrayFunction == null) throw new MPIException(MPI.ERR_OP, "MPI.OBJECT needs an Op made of a User_function");
    }

    void checkTakes(Datatype type) {
        if (type.base == Base.OBJECT) checkTakesObjects();
        else on(type, 0);
    }

    @Nullable
    Predefined predefined() {
        return predefined;
    }

    /** What the core must take the packed data for. */
    DataType elementOf(Datatype type) {
        if (predefined == null || type.compound == null || !type.compound.complex()) return type.base.element;
        return type.base == Base.FLOAT ? DataType.FLOAT_COMPLEX : DataType.DOUBLE_COMPLEX;
    }

    /** The core's operator for so many items. */
    org.rondo.Op on(Datatype type, int count) {
        return predefined != null ? predefined.on(type) : userOperator(type, count);
    }

    /** Programs often take the whole vector for one value, so the function gets it whole if the core allows. */
    private org.rondo.Op userOperator(Datatype type, int count) {
        long width = type.map.size() / type.base.width;
        int items = width * count <= MAX_WIDTH ? count : 1;
        Class<?> component = function != null ? byte.class : type.base.component;
        Region left = Region.allocate(component, items, type);
        Region right = Region.allocate(component, items, type);
        Object named = function != null ? function : requireNonNull(arrayFunction);
        return org.rondo.Op.of(
                named.getClass().getName(), Math.clamp(width * items, 1, Integer.MAX_VALUE), (in, inOut) -> {
                    left.store(in);
                    right.store(inOut);
                    call(left, right);
                    inOut.copyFrom(right.read());
                });
    }

    void call(Region in, Region inOut) {
        if (function != null) function.call(bytesOf(in), bytesOf(inOut), in.count, in.type);
        else
            requireNonNull(arrayFunction)
                    .Call(in.buffer(), in.offset(), inOut.buffer(), inOut.offset(), in.count, in.type);
    }

    private static ByteBuffer bytesOf(Region region) {
        return ByteBuffer.wrap((byte[]) region.buffer()).order(ByteOrder.nativeOrder());
    }

    /** {@return whether this operator was declared to commute} */
    public boolean isCommutative() {
        return commutes;
    }

    /** Makes a user's operator null. */
    @Override
    public void free() throws MPIException {
        if (predefined != null) throw new MPIException(MPI.ERR_OP, this + " cannot be freed");
        freed = true;
    }

    /** Does nothing. Programs for mpiJava may call it. */
    @Override
    @SuppressWarnings({"removal", "Finalize"})
    public void finalize() {}

    /** {@return whether this operator has been freed} */
    public boolean isNull() {
        return freed;
    }

    @Override
    public String toString() {
        return predefined != null ? "MPI_" + predefined : "a user's operator";
    }
}
