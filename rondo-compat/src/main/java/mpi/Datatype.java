package mpi;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rondo.DataType;

/**
 * The layout of one item in a buffer. Sizes and bounds are in array elements, except that Open MPI's calls give those
 * of structs and pair types in bytes. A type may be used without being committed. Safe for several threads.
 */
public final class Datatype implements Freeable, Cloneable {
    /** MPJ Express's number for the type of the entries. */
    public final int baseType;

    final Base base;
    final TypeMap map;

    /** The predefined pair or complex type of which this consists, if any. */
    final @Nullable Compound compound;

    /** The bytes in which Open MPI's calls count. */
    final int unit;

    /** The core's type, if an item is just one element of it. */
    final @Nullable DataType element;

    private final boolean predefined;
    private final Attributes attributes = new Attributes();
    private volatile String name;
    private volatile boolean freed;

    /** Two numbers that reductions treat as one. */
    record Compound(Base first, Base second, boolean complex) {}

    private Datatype(String name, Base base, TypeMap map, @Nullable Compound compound, int unit) {
        this.baseType = base.code;
        this.name = name;
        this.predefined = !name.isEmpty();
        this.base = base;
        this.map = map;
        this.compound = compound;
        this.unit = unit;
        this.element = base != Base.OBJECT && map.size() == base.width && base != Base.MIXED ? base.element : null;
    }

    static Datatype basic(Base base) {
        return new Datatype("MPI_" + base, base, TypeMap.ofEntry(base.width), null, base.width);
    }

    static Datatype marker(String name, TypeMap map) {
        return new Datatype(name, Base.NONE, map, null, 1);
    }

    static Datatype none() {
        Datatype none = marker("MPI_DATATYPE_NULL", new TypeMap());
        none.freed = true;
        return none;
    }

    /** Laid out as the C struct of its two parts. */
    static Datatype compound(String name, Compound parts, int unit) {
        int first = parts.first().width;
        int second = parts.second().width;
        TypeMap map = TypeMap.ofEntry(first).add(TypeMap.ofEntry(second), Math.max(first, second), 1);
        return new Datatype(name, parts.first().and(parts.second()), map, parts, unit);
    }

    static Datatype checked(@Nullable Datatype type) {
        if (type == null || type.freed) throw new MPIException(MPI.ERR_TYPE, "The datatype is null or has been freed");
        return type;
    }

    boolean isBasic() {
        return predefined && compound == null;
    }

    private Datatype derive(TypeMap derived) {
        return new Datatype("", base, derived, compound, unit);
    }

    private Datatype strided(int count, int blockLength, long stride) {
        if (count < 0) throw MPIException.negative("count", count);
        TypeMap derived = new TypeMap();
        for (int i = 0; i < count; i++) derived.add(map, i * stride, blockLength);
        return derive(derived);
    }

    private Datatype indexed(int[] blockLengths, int[] displacements, long scale) {
        MPIException.checkLength("displacements", displacements.length, blockLengths.length);
        TypeMap derived = new TypeMap();
        for (int i = 0; i < blockLengths.length; i++) derived.add(map, displacements[i] * scale, blockLengths[i]);
        return derive(derived);
    }

    private static Base baseOf(Datatype[] types, int count) {
        MPIException.checkLength("types", types.length, count);
        return Arrays.stream(types, 0, count).map(type -> checked(type).base).reduce(Base.NONE, Base::and);
    }

    private static Datatype struct(int[] blockLengths, int[] displacements, Datatype[] types, Base base, int unit) {
        MPIException.checkLength("displacements", displacements.length, blockLengths.length);
        TypeMap map = new TypeMap();
        for (int i = 0; i < blockLengths.length; i++) {
            // A type of bounds alone was built before its unit was known.
            TypeMap item = types[i].base == Base.NONE ? types[i].map.scaled(unit) : types[i].map;
            map.add(item, (long) displacements[i] * unit, blockLengths[i]);
        }
        return new Datatype("", base, map, commonCompound(types, blockLengths.length), unit);
    }

    /** A struct of nothing but complex numbers, or pairs of one kind, is combined as those are. */
    private static @Nullable Compound commonCompound(Datatype[] types, int count) {
        List<@Nullable Compound> kinds = Arrays.stream(types, 0, count)
                .filter(type -> type.base != Base.NONE)
                .<@Nullable Compound>map(type -> type.compound)
                .distinct()
                .toList();
        return kinds.size() == 1 ? kinds.getFirst() : null;
    }

    /**
     * {@return a type of consecutive items}
     *
     * @param count the number of items
     * @param oldType the type of the items
     */
    public static Datatype createContiguous(int count, Datatype oldType) throws MPIException {
        return checked(oldType).strided(1, count, 0);
    }

    /**
     * {@return a type of equal blocks, a stride of items apart}
     *
     * @param count the number of items
     * @param blockLength the items in a block
     * @param stride the distance between the starts of blocks
     * @param oldType the type of the items
     */
    public static Datatype createVector(int count, int blockLength, int stride, Datatype oldType) throws MPIException {
        return checked(oldType).strided(count, blockLength, stride * oldType.map.extent());
    }

    /**
     * {@return a type of equal blocks, a stride of bytes apart}
     *
     * @param count the number of items
     * @param blockLength the items in a block
     * @param stride the distance between the starts of blocks
     * @param oldType the type of the items
     */
    public static Datatype createHVector(int count, int blockLength, int stride, Datatype oldType) throws MPIException {
        return checked(oldType).strided(count, blockLength, stride);
    }

    /**
     * {@return a type of blocks whose displacements are in items}
     *
     * @param blockLengths the items in each block
     * @param displacements where each block starts
     * @param oldType the type of the items
     */
    public static Datatype createIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
            throws MPIException {
        return checked(oldType).indexed(blockLengths, displacements, oldType.map.extent());
    }

    /**
     * {@return a type of blocks whose displacements are in bytes}
     *
     * @param blockLengths the items in each block
     * @param displacements where each block starts
     * @param oldType the type of the items
     */
    public static Datatype createHIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
            throws MPIException {
        return checked(oldType).indexed(blockLengths, displacements, 1);
    }

    /**
     * {@return a type of blocks of any types, whose displacements are in bytes}
     *
     * @param blockLengths the items in each block
     * @param displacements where each block starts
     * @param types the type of each block
     */
    public static Datatype createStruct(int[] blockLengths, int[] displacements, Datatype[] types) throws MPIException {
        return struct(blockLengths, displacements, types, baseOf(types, blockLengths.length), 1);
    }

    /**
     * {@return a type of the same entries, with another lower bound and extent, in bytes}
     *
     * @param oldType the type of the items
     * @param lb the lower bound
     * @param extent the extent
     */
    public static Datatype createResized(Datatype oldType, int lb, int extent) throws MPIException {
        return checked(oldType).derive(oldType.map.resized(lb, extent));
    }

    /**
     * {@return a type of consecutive items}
     *
     * @param count the number of items
     * @param oldType the type of the items
     */
    public static Datatype Contiguous(int count, Datatype oldType) throws MPIException {
        return createContiguous(count, oldType);
    }

    /**
     * {@return a type of equal blocks, a stride of items apart}
     *
     * @param count the number of items
     * @param blockLength the items in a block
     * @param stride the distance between the starts of blocks
     * @param oldType the type of the items
     */
    public static Datatype Vector(int count, int blockLength, int stride, Datatype oldType) throws MPIException {
        return createVector(count, blockLength, stride, oldType);
    }

    /**
     * {@return a type of equal blocks, a stride of array elements apart}
     *
     * @param count the number of items
     * @param blockLength the items in a block
     * @param stride the distance between the starts of blocks
     * @param oldType the type of the items
     */
    public static Datatype Hvector(int count, int blockLength, int stride, Datatype oldType) throws MPIException {
        return checked(oldType).strided(count, blockLength, (long) stride * oldType.base.width);
    }

    /**
     * {@return a type of blocks whose displacements are in items}
     *
     * @param blockLengths the items in each block
     * @param displacements where each block starts
     * @param oldType the type of the items
     */
    public static Datatype Indexed(int[] blockLengths, int[] displacements, Datatype oldType) throws MPIException {
        return createIndexed(blockLengths, displacements, oldType);
    }

    /**
     * {@return a type of blocks whose displacements are in array elements}
     *
     * @param blockLengths the items in each block
     * @param displacements where each block starts
     * @param oldType the type of the items
     */
    public static Datatype Hindexed(int[] blockLengths, int[] displacements, Datatype oldType) throws MPIException {
        return checked(oldType).indexed(blockLengths, displacements, oldType.base.width);
    }

    /**
     * {@return a type of blocks and bounds whose displacements are in elements of one type of array}
     *
     * @param blockLengths the items in each block
     * @param displacements where each block starts
     * @param types the type of each block
     */
    public static Datatype Struct(int[] blockLengths, int[] displacements, Datatype[] types) throws MPIException {
        Base base = baseOf(types, blockLengths.length);
        if (base == Base.MIXED) {
            throw new MPIException(MPI.ERR_TYPE, "The types of a Struct must all lie in one type of array");
        }
        return struct(blockLengths, displacements, types, base, base.width);
    }

    private int in(long bytes, int divisor) {
        checked(this);
        return Math.toIntExact(bytes / divisor);
    }

    /** {@return the amount of data in an item} */
    public int getSize() throws MPIException {
        return in(map.size(), unit);
    }

    /** {@return the distance from one item to the next} */
    public int getExtent() throws MPIException {
        return in(map.extent(), unit);
    }

    /** {@return the lower bound} */
    public int getLb() throws MPIException {
        return in(map.lowerBound(), unit);
    }

    /** {@return where an item's data starts} */
    public int getTrueLb() throws MPIException {
        return in(map.dataLow(), unit);
    }

    /** {@return the distance from the start of an item's data to its end} */
    public int getTrueExtent() throws MPIException {
        return in(map.dataHigh() - map.dataLow(), unit);
    }

    /** {@return the array elements in an item} */
    public int Size() throws MPIException {
        return in(map.size(), base.width);
    }

    /** {@return the distance from one item to the next} */
    public int Extent() throws MPIException {
        return in(map.extent(), base.width);
    }

    /** {@return the lower bound} */
    public int Lb() throws MPIException {
        return in(map.lowerBound(), base.width);
    }

    /** {@return the upper bound} */
    public int Ub() throws MPIException {
        return Lb() + Extent();
    }

    /** {@return MPJ Express's number for the type of the entries} */
    public int getType() {
        return baseType;
    }

    /** {@return the bytes of data in an item; 0 for objects} */
    public int getByteSize() {
        return base == Base.OBJECT ? 0 : in(map.size(), 1);
    }

    /** Checks that this type exists. */
    public void commit() throws MPIException {
        checked(this);
    }

    /** Checks that this type exists. */
    public void Commit() throws MPIException {
        commit();
    }

    /** Makes a derived type null. Types made from it, and calls under way, are not affected. */
    @Override
    public void free() throws MPIException {
        if (checked(this).predefined) throw new MPIException(MPI.ERR_TYPE, name + " cannot be freed");
        freed = true;
    }

    /** Does nothing. Programs for mpiJava may call it. */
    @Override
    @SuppressWarnings({"removal", "Finalize"})
    public void finalize() {}

    /** {@return whether this is the null type, or has been freed} */
    public boolean isNull() {
        return freed;
    }

    /** {@return a new type like this one, with its attributes} */
    public Datatype dup() throws MPIException {
        Datatype copy = checked(this).derive(map);
        copy.attributes.copyFrom(attributes);
        return copy;
    }

    /** {@return what {@link #dup} gives} */
    @Override
    public Datatype clone() {
        return dup();
    }

    /**
     * Names this type.
     *
     * @param name the name
     */
    public void setName(String name) throws MPIException {
        this.name = name;
    }

    /** {@return this type's name, which is empty for a new derived type} */
    public String getName() throws MPIException {
        return name;
    }

    /** {@return a new key for attributes} */
    public static int createKeyval() throws MPIException {
        return Attributes.createKey();
    }

    /**
     * Gives up a key.
     *
     * @param keyval the key
     */
    public static void freeKeyval(int keyval) throws MPIException {
        Attributes.freeKey(keyval);
    }

    /**
     * Attaches a value to this type.
     *
     * @param keyval the key
     * @param value the value
     */
    public void setAttr(int keyval, Object value) throws MPIException {
        attributes.set(keyval, value);
    }

    /**
     * {@return an attached value, or null}
     *
     * @param keyval the key
     */
    public @Nullable Object getAttr(int keyval) throws MPIException {
        return attributes.get(keyval);
    }

    /**
     * Detaches a value.
     *
     * @param keyval the key
     */
    public void deleteAttr(int keyval) throws MPIException {
        attributes.delete(keyval);
    }

    @Override
    public String toString() {
        return name.isEmpty() ? "a type derived from " + base : name;
    }
}
