package org.rondo;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.rondo.backend.Backend;
import org.rondo.memory.Memory;

/** The spans that one rank has allocated in a run. */
final class Allocations {
    private final Backend backend;
    private final OpenRequests requests;
    private final Set<Memory> live = Collections.newSetFromMap(new IdentityHashMap<>());

    Allocations(Backend backend, OpenRequests requests) {
        this.backend = backend;
        this.requests = requests;
    }

    Span allocate(DataType type, long count) {
        Memory memory = backend.allocate(Span.bytesOf(type, count));
        live.add(memory);
        return new Span(memory, type);
    }

    void free(Span span) {
        span.memory.checkAccess();
        if (!live.contains(span.memory)) {
            throw new IllegalArgumentException(
                    "free takes a whole span that this rank allocated, which " + span + " is not");
        }
        if (requests.use(span.memory)) {
            throw new IllegalStateException("A request still uses " + span + ". Await it before freeing the span.");
        }
        backend.free(span.memory);
        live.remove(span.memory);
    }

    void freeAll() {
        for (Memory memory : live) backend.free(memory);
        live.clear();
    }
}
