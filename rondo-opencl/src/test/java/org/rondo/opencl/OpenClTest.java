package org.rondo.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.rondo.DataType;
import org.rondo.Span;

class OpenClTest extends OnDevice {
    private static final String ADD = "kernel void add(int n, global int *data) { data[get_global_id(0)] += n; }";

    @Test
    void opensTheBestOrANamedDevice() {
        Device best = OpenCl.devices().getFirst();

        try (OpenCl named = OpenCl.open(best.name().substring(1).toUpperCase(Locale.ROOT))) {
            assertThat(named.device()).isSameAs(best).isSameAs(cl.device());
        }
        assertThatThrownBy(() -> OpenCl.open("abacus")).hasMessageContainingAll("'abacus'", best.name());
    }

    @Test
    void aFailedBuildCarriesTheLog() {
        assertThatExceptionOfType(BuildException.class)
                .isThrownBy(() -> cl.build("kernel void broken() { missing = 1; }"))
                .withMessageContainingAll("CL_BUILD_PROGRAM_FAILURE", "missing")
                .satisfies(e -> assertThat(e.log()).contains("undeclared"));
        assertThatThrownBy(() -> cl.build(ADD, "--no-such-option")).hasMessageContaining("--no-such-option");
        assertThatThrownBy(() -> cl.build(ADD + "\0")).hasMessageContaining("NUL");
    }

    @Test
    void buildsAFileWithOptionsAndHeadersBesideIt(@TempDir Path temporary) throws IOException {
        Path folder = Files.createDirectory(temporary.resolve("my kernels"));
        Files.writeString(folder.resolve("base.h"), "#define BASE 40");
        Path file = Files.writeString(folder.resolve("answer.cl"), """
                \uFEFF#include "base.h"
                kernel void answer(global int *out) { *out = BASE + EXTRA; }
                """);
        DeviceBuffer out = cl.allocate(DataType.INT, 1);

        cl.build(file, "-DEXTRA=2", "-Werror").kernel("answer").launch(Range.of(1), out);

        assertThat(ints(out)).containsExactly(42);
        assertThatThrownBy(() -> cl.build(file)).hasMessageContainingAll("answer.cl:2", "EXTRA");
        assertThatThrownBy(() -> cl.build(folder.resolve("absent.cl")))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("absent.cl");
    }

    @Test
    void chainsEventsAcrossContexts() {
        try (OpenCl other = OpenCl.open()) {
            DeviceBuffer mine = cl.allocate(DataType.INT, 1);
            DeviceBuffer theirs = other.allocate(DataType.INT, 1);
            Event first;
            Event second;
            try (Gate _ = new Gate(other)) {
                first = theirs.fill(1);
                cl.orderAfter(first, mine.fill(1));
                second = mine.fill(2);
                // The driver has had time for this third context's work, and so would have had for the second fill.
                try (OpenCl third = OpenCl.open()) {
                    third.allocate(DataType.INT, 1 << 20).fill(3).await();
                }
                assertThat(second.isDone()).isFalse();
            }

            second.await();

            assertThat(first.isDone()).isTrue();
            assertThat(ints(mine)).containsExactly(2);
        }
    }

    @Test
    @Timeout(60)
    void aRefusedOrderHoldsNothingBack() {
        Event stale;
        try (OpenCl closed = OpenCl.open()) {
            stale = closed.allocate(DataType.INT, 1).fill(1);
        }
        try (OpenCl own = OpenCl.open();
                OpenCl other = OpenCl.open()) {
            DeviceBuffer mine = own.allocate(DataType.INT, 1);
            DeviceBuffer theirs = other.allocate(DataType.INT, 1);
            try (Gate _ = new Gate(other)) {
                Event held = theirs.fill(1);
                assertThatIllegalStateException().isThrownBy(() -> own.orderAfter(held, stale));

                Event free = mine.fill(2);

                long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(20);
                while (!free.isDone() && System.nanoTime() < deadline) LockSupport.parkNanos(1_000_000);
                assertThat(free.isDone()).isTrue();
            }
        }
    }

    @Test
    void manySmallBuffersWorkTogether() {
        try (OpenCl own = OpenCl.open()) {
            List<DeviceBuffer> buffers = IntStream.range(0, 1100)
                    .mapToObj(i -> own.upload(Span.of(new int[] {i})))
                    .toList();

            own.build(ADD).kernel("add").launch(Range.of(1), 1, buffers.getLast());
            buffers.get(1).copyFrom(buffers.getLast());

            assertThat(ints(buffers.get(1))).containsExactly(1100);
            assertThat(ints(buffers.get(1098))).containsExactly(1098);
        }
    }

    @Test
    void aCommandThatFailsUnwatchedFailsEveryLaterWait() {
        try (OpenCl own = OpenCl.open()) {
            DeviceBuffer buffer = own.allocate(DataType.INT, 1);
            int[] result = {7};
            try (Gate gate = new Gate(own)) {
                buffer.startRead(Span.of(result));
                gate.failWith(-5);
            }

            assertThatThrownBy(own::finish).hasMessageStartingWith("The gate failed with CL_");
            assertThatThrownBy(() -> ints(buffer)).isInstanceOf(OpenClException.class);
            assertThat(result).containsExactly(7);
        }
    }

    @Test
    void closingFreesEverythingAndLaterUseThrows() {
        OpenCl own = OpenCl.open();
        DeviceBuffer buffer = own.upload(Span.of(new int[] {1}));
        Mapping mapping = own.allocate(DataType.INT, 1).map();
        Program program = own.build(ADD);
        Kernel kernel = program.kernel("add");
        Event event = kernel.launch(Range.of(1), 2, buffer);
        int[] result = new int[1];
        buffer.startRead(Span.of(result));

        own.close();
        own.close();
        buffer.close();
        mapping.close();
        program.close();

        assertThat(result).containsExactly(3);
        assertThat(own.context.resourceCount()).isZero();
        for (ThrowingCallable use : List.<ThrowingCallable>of(
                () -> own.allocate(DataType.INT, 1),
                () -> own.build(ADD),
                own::finish,
                () -> buffer.read(Span.of(result)),
                () -> buffer.fill(0),
                buffer::map,
                () -> mapping.span().getInt(0),
                () -> program.kernel("add"),
                () -> kernel.launch(Range.of(1), 2, buffer),
                event::await,
                () -> cl.orderAfter(event))) {
            assertThatIllegalStateException().isThrownBy(use);
        }
    }

    @Test
    void aClosedProgramOrBufferThrowsWhileTheContextLives() {
        DeviceBuffer buffer = cl.allocate(DataType.INT, 2);
        Program program = cl.build(ADD);
        Kernel kernel = program.kernel("add");

        program.close();
        buffer.slice(0, 1).close();

        assertThatIllegalStateException().isThrownBy(() -> kernel.launch(Range.of(1), 1, buffer));
        assertThat(ints(buffer)).containsOnly(0);
        buffer.close();
        assertThatIllegalStateException().isThrownBy(() -> ints(buffer)).withMessageContaining("is closed");
    }

    @Test
    void statusCodesHaveTheHeadersNames() {
        assertThat(List.of(0, -5, -19, -20, -30, -54, -72, -73, -1001, 1))
                .map(StatusCodes::name)
                .containsExactly(
                        "CL_SUCCESS",
                        "CL_OUT_OF_RESOURCES",
                        "CL_KERNEL_ARG_INFO_NOT_AVAILABLE",
                        "the driver's own status -20",
                        "CL_INVALID_VALUE",
                        "CL_INVALID_WORK_GROUP_SIZE",
                        "CL_MAX_SIZE_RESTRICTION_EXCEEDED",
                        "the driver's own status -73",
                        "CL_PLATFORM_NOT_FOUND_KHR",
                        "the driver's own status 1");
        assertThatThrownBy(() -> Cl.clFlush.run(Cl.NULL)).hasMessage("clFlush failed with CL_INVALID_COMMAND_QUEUE");
    }
}
