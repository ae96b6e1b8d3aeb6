/** What a back end must do to move bytes between ranks. Depends only on {@code memory}. */
@NullMarked
package org.rondo.transport;

import org.jspecify.annotations.NullMarked;
