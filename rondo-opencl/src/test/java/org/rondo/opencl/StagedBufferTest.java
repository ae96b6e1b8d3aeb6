package org.rondo.opencl;

/** The same contract on the path that a GPU takes, where the host cannot touch a buffer. */
class StagedBufferTest extends BufferTest {
    @Override
    OpenCl open() {
        return new OpenCl(new Context(OpenCl.devices().getFirst(), false));
    }
}
