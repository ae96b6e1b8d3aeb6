package mpjbuf;

/** Stands for the memory of a {@link Buffer}, which has its own and grows as it must. Immutable. */
public final class RawBuffer {
    private final int capacity;

    RawBuffer(int capacity) {
        this.capacity = capacity;
    }

    /** {@return the bytes that were asked for} */
    public int getCapacity() {
        return capacity;
    }

    /** Does nothing. */
    public void free() {}
}
