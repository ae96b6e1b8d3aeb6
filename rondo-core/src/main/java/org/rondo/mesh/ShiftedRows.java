package org.rondo.mesh;

import java.util.HashMap;
import java.util.Map;

/**
 * Copies of rows, moved sideways. The JIT compiler must assume that any two arrays are the same one, so it does not
 * vectorise a loop that writes {@code out[j]} and reads {@code row[j - 1]}. It does when both use index {@code j}, and
 * the copy, which stays in the cache, costs far less than the scalar loop would.
 */
final class ShiftedRows {
    private final Block block;

    /** Each shift of each row that one stencil can reach has a buffer of its own, which is made on first use. */
    private final Map<Long, double[]> buffers = new HashMap<>();

    ShiftedRows(Block block) {
        this.block = block;
    }

    /** Takes local indexes. */
    double[] copy(int i, int j, int shift) {
        int halo = block.inner.halo();
        if (shift < -halo || shift > halo) {
            throw new IllegalArgumentException("A shift of " + shift + " reaches past the halo of " + halo);
        }
        double[] row = block.row(i, j);
        long reach = 2L * halo + 1;
        long key = ((i % reach) * reach + j % reach) * reach + shift + halo;
        double[] copy = buffers.computeIfAbsent(key, _ -> new double[row.length]);
        System.arraycopy(row, Math.max(0, shift), copy, Math.max(0, -shift), row.length - Math.abs(shift));
        return copy;
    }
}
