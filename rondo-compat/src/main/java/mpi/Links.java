package mpi;

/**
 * The neighbours of a rank in a topology, in the order of their blocks.
 *
 * @param sources those that it receives from
 * @param destinations those that it sends to
 * @param paired whether they come in opposite pairs, as on a grid, where both may be the same rank
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record Links(int[] sources, int[] destinations, boolean paired) {}
