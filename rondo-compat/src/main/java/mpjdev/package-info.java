/**
 * The constants and the exception of MPJ Express's device layer. It leaves out the classes that share a name with one of
 * package {@code mpi}, so that a program can import both packages whole.
 *
 * <p>This package depends on no other.
 */
@NullMarked
package mpjdev;

import org.jspecify.annotations.NullMarked;
