package org.rondo.matching;

import org.jspecify.annotations.Nullable;
import org.rondo.fault.Awaited;

/** A wait that may be for one send, receive or probe. */
public interface AwaitedOperation extends Awaited {
    @Nullable
    Operation operation();
}
