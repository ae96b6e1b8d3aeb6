/** Makes sure that all ranks mean the same call on the same distributed objects. Depends only on the core. */
@NullMarked
package org.rondo.linalg.call;

import org.jspecify.annotations.NullMarked;
