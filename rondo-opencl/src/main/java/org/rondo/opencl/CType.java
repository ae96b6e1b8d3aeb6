package org.rondo.opencl;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The type of a parameter, or of what it points to.
 *
 * @param scalar the type of the components; null for a struct, or another type that is known only by its size
 * @param width the number of components
 * @param bytes the size with padding; zero if unknown
 */
record CType(@Nullable Scalar scalar, int width, long bytes) {
    static final CType UNKNOWN = sized(0);

    /** Every scalar and vector type. A vector of three takes the room of four. */
    static final List<CType> BUILT_IN = Stream.of(Scalar.values())
            .flatMap(scalar -> Stream.of(1, 2, 3, 4, 8, 16)
                    .map(width -> new CType(scalar, width, (long) scalar.bytes * (width == 3 ? 4 : width))))
            .toList();

    static CType sized(long bytes) {
        return new CType(null, 1, bytes);
    }

    static @Nullable CType builtIn(String name) {
        String spelling = name.replace("unsigned ", "u");
        return BUILT_IN.stream()
                .filter(type -> type.toString().equals(spelling))
                .findFirst()
                .orElse(null);
    }

    /** Whether it may be larger than its members suggest, so that a buffer's size is worth checking. */
    boolean mayBePadded() {
        return width == 3 || (scalar == null && bytes > 0);
    }

    @Override
    public String toString() {
        return scalar == null ? "a type of " + bytes + " bytes" : width == 1 ? scalar.toString() : "" + scalar + width;
    }
}
