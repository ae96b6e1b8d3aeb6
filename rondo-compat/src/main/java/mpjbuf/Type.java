package mpjbuf;

/** What a section of a {@link Buffer} holds. */
@SuppressWarnings("AvoidCommonTypeNames") // Programs rely on the name.
public enum Type {
    /** Elements of {@code byte[]}. */
    BYTE(byte.class, 1),
    /** Elements of {@code char[]}. */
    CHAR(char.class, 2),
    /** Elements of {@code short[]}. */
    SHORT(short.class, 2),
    /** Elements of {@code boolean[]}. */
    BOOLEAN(boolean.class, 1),
    /** Elements of {@code int[]}. */
    INT(int.class, 4),
    /** Elements of {@code long[]}. */
    LONG(long.class, 8),
    /** Elements of {@code float[]}. */
    FLOAT(float.class, 4),
    /** Elements of {@code double[]}. */
    DOUBLE(double.class, 8),
    /** Elements of {@code Object[]}. */
    OBJECT(Object.class, 0);

    final Class<?> component;

    /** The bytes that an element adds to a position. */
    final int width;

    Type(Class<?> component, int width) {
        this.component = component;
        this.width = width;
    }

    /** {@return MPJ Express's number for this type} */
    @SuppressWarnings("EnumOrdinal") // The constants stand in that order.
    public int getCode() {
        return ordinal();
    }

    /**
     * {@return the type that has a number}
     *
     * @param code what {@link #getCode} gives
     */
    public static Type getType(int code) {
        return values()[code];
    }
}
