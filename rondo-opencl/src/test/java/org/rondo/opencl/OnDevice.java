package org.rondo.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.rondo.Span;

/** Gives a test class one context on the best device. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OnDevice {
    OpenCl cl;

    static void requireDevice() {
        String missing = "needs an OpenCL device: install pocl-opencl-icd";
        if (System.getenv("CI") != null)
            assertThat(OpenCl.devices()).as(missing).isNotEmpty();
        assumeFalse(OpenCl.devices().isEmpty(), missing);
    }

    OpenCl open() {
        return OpenCl.open();
    }

    @BeforeAll
    void openContext() {
        requireDevice();
        cl = open();
    }

    @AfterAll
    void closeContext() {
        if (cl != null) cl.close();
    }

    static int[] ints(DeviceBuffer buffer) {
        int[] values = new int[(int) buffer.count()];
        buffer.read(Span.of(values));
        return values;
    }

    static float[] floats(DeviceBuffer buffer) {
        float[] values = new float[(int) buffer.count()];
        buffer.read(Span.of(values));
        return values;
    }
}
