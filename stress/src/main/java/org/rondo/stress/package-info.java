/** Races two threads through each shared-memory protocol of the core. It depends on the core's internal packages. */
@NullMarked
package org.rondo.stress;

import org.jspecify.annotations.NullMarked;
