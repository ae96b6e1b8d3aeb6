/** Messages and collectives on one machine, beside C MPI and MPJ Express. Depends on no Rondo module. */
@NullMarked
package org.rondo.benchmarks.messages;

import org.jspecify.annotations.NullMarked;
