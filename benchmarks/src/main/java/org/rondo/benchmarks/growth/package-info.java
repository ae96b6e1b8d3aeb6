/** How time and memory grow with the size of a job. Depends on the exported packages. */
@NullMarked
package org.rondo.benchmarks.growth;

import org.jspecify.annotations.NullMarked;
