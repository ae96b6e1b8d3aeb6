package org.rondo.runtime;

import org.rondo.spi.Endpoint;
import org.rondo.spi.RunBarrier;
import org.rondo.supervise.Supervisor;

/** One rank's access to its job. It outlives a run: processes use the same one for each call of {@code Rondo.run}. */
public record Backend(Endpoint endpoint, Supervisor supervisor, RunBarrier barrier) {
    public int rank() {
        return endpoint.topology().rank();
    }

    public int size() {
        return endpoint.topology().size();
    }
}
