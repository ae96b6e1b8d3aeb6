package org.rondo.spi;

/** One rank's ways to the other ranks of its job. */
public record Endpoint(Topology topology, Transport transport, SharedMemory memory, Doorbell doorbell) {}
