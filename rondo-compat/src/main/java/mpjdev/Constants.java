package mpjdev;

/** The numbers that programs give to the constructor of an operator, which ignores them. */
public final class Constants {
    /** Whether the program runs on MPJ Express's native device, which it never does. */
    public static final boolean isNative = false;

    /** The number of a predefined operator. */
    public static final int MAX_CODE = 1,
            MIN_CODE = 2,
            SUM_CODE = 3,
            PROD_CODE = 4,
            LAND_CODE = 5,
            BAND_CODE = 6,
            LOR_CODE = 7,
            BOR_CODE = 8,
            LXOR_CODE = 9,
            BXOR_CODE = 10,
            MAXLOC_CODE = 11,
            MINLOC_CODE = 12;

    private Constants() {}
}
