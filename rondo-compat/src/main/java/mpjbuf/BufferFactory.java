package mpjbuf;

/** Makes what the constructor of a {@link Buffer} takes. */
public final class BufferFactory {
    private BufferFactory() {}

    /**
     * Does nothing.
     *
     * @param poolingAlgorithm ignored
     */
    public static void init(String poolingAlgorithm) {}

    /**
     * {@return a stand-in for some memory}
     *
     * @param size its bytes
     */
    public static RawBuffer create(int size) {
        return new RawBuffer(size);
    }

    /**
     * Does nothing.
     *
     * @param buffer ignored
     */
    public static void destroy(RawBuffer buffer) {}
}
