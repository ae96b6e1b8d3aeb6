package org.rondo.opencl;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;

/** Holds back a context's commands until the test lets them go, so that "still pending" needs no timing. */
final class Gate implements AutoCloseable {
    private final long event;
    private int status = CommandQueue.CL_COMPLETE;

    Gate(OpenCl cl) {
        CommandQueue queue = cl.context.queue;
        event = Cl.clCreateUserEvent.create(cl.context.handle);
        try (Arena arena = Arena.ofConfined()) {
            long list = arena.allocateFrom(JAVA_LONG, event).address();
            queue.submit("The gate", out -> Cl.clEnqueueBarrierWithWaitList.run(queue.handle, 1, list, out));
        }
    }

    /** Makes the gate's own command fail when it opens. */
    void failWith(int status) {
        this.status = status;
    }

    /** Opens the gate. */
    @Override
    public void close() {
        Cl.clSetUserEventStatus.run(event, status);
        Cl.clReleaseEvent.run(event);
    }
}
