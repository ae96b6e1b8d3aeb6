package org.rondo.opencl;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;

/** Makes one context wait for an event of another, which OpenCL's wait lists cannot do. */
final class EventBridge {
    private EventBridge() {}

    /** Holds back the context's later commands, with a barrier on a user event that a thread opens. */
    static void hold(Context context, Event until) {
        if (!until.retainIfPending()) return;
        try {
            long gate = closeGate(context, until);
            Thread.ofPlatform().daemon().name("rondo-opencl-bridge").start(() -> {
                int status = CommandQueue.waitFor(until.handle);
                Cl.clReleaseEvent.call(until.handle);
                Cl.clSetUserEventStatus.call(gate, status);
                Cl.clReleaseEvent.call(gate);
            });
        } catch (RuntimeException e) {
            Cl.clReleaseEvent.call(until.handle);
            throw e;
        }
    }

    private static long closeGate(Context context, Event until) {
        synchronized (context) {
            context.checkOpen();
            CommandQueue queue = context.queue;
            long gate = Cl.clCreateUserEvent.create(context.handle);
            try (Arena arena = Arena.ofConfined()) {
                long waitList = arena.allocateFrom(JAVA_LONG, gate).address();
                queue.submit(
                        "The wait for another context's event (" + until + ")",
                        event -> Cl.clEnqueueBarrierWithWaitList.run(queue.handle, 1, waitList, event));
                return gate;
            } catch (RuntimeException e) {
                Cl.clSetUserEventStatus.call(gate, CommandQueue.CL_COMPLETE);
                Cl.clReleaseEvent.call(gate);
                throw e;
            }
        }
    }
}
