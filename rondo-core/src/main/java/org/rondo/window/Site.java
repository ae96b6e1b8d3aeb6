package org.rondo.window;

/**
 * Where the ranks of its domain find one rank's region.
 *
 * @param header the address of its allocation, or {@code Memory.PRIVATE} if they must send messages
 * @param elements the address of its elements, or {@link #BEHIND_HEADER}
 * @param bytes the size of those
 */
public record Site(long header, long elements, long bytes) {
    public static final long BEHIND_HEADER = -2;
}
