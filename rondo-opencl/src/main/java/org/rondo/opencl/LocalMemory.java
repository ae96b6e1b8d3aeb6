package org.rondo.opencl;

/** The argument for a {@code local} pointer: uninitialised memory that each work-group gets for itself. Immutable. */
public final class LocalMemory {
    private final long byteSize;

    private LocalMemory(long byteSize) {
        this.byteSize = byteSize;
    }

    /**
     * {@return local memory of a given size}
     *
     * @param bytes for each work-group; positive
     */
    public static LocalMemory bytes(long bytes) {
        if (bytes <= 0) throw new IllegalArgumentException("Local memory needs a positive size, not " + bytes);
        return new LocalMemory(bytes);
    }

    long byteSize() {
        return byteSize;
    }

    @Override
    public String toString() {
        return "LocalMemory.bytes(" + byteSize + ")";
    }
}
