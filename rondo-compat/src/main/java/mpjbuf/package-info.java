/**
 * The part of MPJ Express's buffers that programs use: to pack items, and to send them as {@code MPI.PACKED}. It leaves out
 * the classes that share a name with one of {@code java.lang} or {@code java.nio}, but for {@link mpjbuf.Buffer}.
 *
 * <p>This package depends on no other.
 */
@NullMarked
package mpjbuf;

import org.jspecify.annotations.NullMarked;
