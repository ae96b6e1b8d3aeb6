package org.rondo.opencl;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.DataType;
import org.rondo.Rondo;
import org.rondo.Span;

class BufferTest extends OnDevice {
    private static final int CHUNK_INTS = (int) Staging.CHUNK_BYTES / Integer.BYTES;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 7, 1009, CHUNK_INTS - 1, CHUNK_INTS, CHUNK_INTS + 1, 5 * CHUNK_INTS + 3})
    void keepsWhatIsWritten(int length) {
        int[] values = new Random(length).ints(length).toArray();
        int[] back = new int[length];
        try (DeviceBuffer uploaded = cl.upload(Span.of(values));
                DeviceBuffer written = cl.allocate(DataType.INT, length);
                DeviceBuffer copy = cl.allocate(DataType.INT, length)) {
            assertThat(Arrays.mismatch(ints(written), back)).isEqualTo(-1);

            written.write(Span.of(values));
            copy.copyFrom(written);
            copy.startRead(Span.of(back)).await();

            assertThat(Arrays.mismatch(ints(uploaded), values)).isEqualTo(-1);
            assertThat(Arrays.mismatch(back, values)).isEqualTo(-1);
        }
    }

    @Test
    void transfersRowsViewsAndSegments() {
        DeviceBuffer buffer = cl.upload(Span.of(new int[][] {{1, 2}, {}, {3, 4, 5}, {6}}));
        int[] matrix = new int[12];
        int[][] rows = new int[2][3];

        buffer.read(Span.of(matrix).blocks(1, 3, 2, 4));
        buffer.slice(1, 2).write(Span.of(matrix).select(new int[] {10, 9}));
        try (Arena arena = Arena.ofConfined()) {
            Span segment = Span.of(arena.allocate(8), DataType.UINT);
            buffer.slice(0, 2).read(segment);
            buffer.slice(3, 3).slice(1, 2).startWrite(segment);
        }
        buffer.startRead(Span.of(rows)).await();

        assertThat(matrix).containsExactly(0, 1, 2, 0, 0, 3, 4, 0, 0, 5, 6, 0);
        assertThat(rows).isDeepEqualTo(new int[][] {{1, 6, 5}, {4, 1, 6}});
    }

    @Test
    void transfersMoreThan2GiB() {
        int rowLength = 1 << 20;
        long count = 257L * rowLength;
        assumeTrue(cl.device().maxBufferBytes() >= 8 * count, "the device's buffers are too small");
        // All rows but the last are one array, so the heap stays small.
        long[][] rows = new long[257][];
        Arrays.fill(rows, new long[rowLength]);
        rows[256] = new Random(2).longs(rowLength).toArray();
        long[] last = rows[256].clone();

        try (DeviceBuffer buffer = cl.upload(Span.of(rows))) {
            buffer.slice(count - 2, 1).fill(42);
            buffer.slice(count - 1, 1).copyFrom(buffer.slice(count - 3, 1));
            rows[256] = new long[rowLength];
            buffer.read(Span.of(rows));
        }

        last[rowLength - 2] = 42;
        last[rowLength - 1] = last[rowLength - 3];
        assertThat(Arrays.mismatch(rows[256], last)).isEqualTo(-1);
    }

    @Test
    void fillsWithAValueOrAPattern() {
        DeviceBuffer buffer = cl.allocate(DataType.FLOAT, 8);

        buffer.fill(Span.of(new float[] {1, 2, 3, 4}));
        buffer.slice(3, 2).fill(0.5f);
        buffer.as(DataType.INT).slice(7, 1).fill(Float.floatToIntBits(9));

        assertThat(floats(buffer)).containsExactly(1, 2, 3, 0.5f, 0.5f, 2, 3, 9);
    }

    @Test
    void pendingTransfersSurviveGarbageCollection() {
        DeviceBuffer buffer = cl.allocate(DataType.INT, 1009);
        int[][] back = new int[8][1009];
        Event last = null;

        try (Gate _ = new Gate(cl)) {
            for (int i = 0; i < back.length; i++) {
                int[] source = new Random(i).ints(1009).toArray();
                buffer.startWrite(Span.of(source));
                Arrays.fill(source, -1);
                last = buffer.startRead(Span.of(back[i]));
            }
            System.gc();
            assertThat(last.isDone()).isFalse();
        }
        last.await();

        for (int i = 0; i < back.length; i++)
            assertThat(back[i]).isEqualTo(new Random(i).ints(1009).toArray());
    }

    @Test
    void ignoredEventsDoNotPileUp() {
        DeviceBuffer buffer = cl.allocate(DataType.INT, 1);
        Event first = buffer.fill(0);

        for (int i = 1; i <= CommandQueue.MAX_PENDING_COMMANDS; i++) buffer.fill(i);

        assertThat(first.retired).isTrue();
        assertThat(ints(buffer)).containsExactly(CommandQueue.MAX_PENDING_COMMANDS);
    }

    @Test
    void aReadIntoMemoryThatIsFreedMeanwhileFails() {
        try (OpenCl own = open()) {
            DeviceBuffer buffer = own.allocate(DataType.LONG, 4);
            Event read;
            try (Gate _ = new Gate(own);
                    Arena arena = Arena.ofConfined()) {
                read = buffer.startRead(Span.of(arena.allocate(JAVA_LONG, 4), DataType.LONG));
            }

            assertThatThrownBy(read::await).hasMessageContaining("A read could not deliver");
            assertThatThrownBy(own::finish).isInstanceOf(OpenClException.class);
        }
    }

    @Test
    void aSpanOfARunThatHasEndedIsRefused() {
        Span freed =
                Rondo.threads(1).call(team -> team.allocate(DataType.INT, 4)).getFirst();
        DeviceBuffer buffer = cl.upload(Span.of(new int[] {1, 2, 3, 4}));
        Kernel store = cl.build("kernel void store(int4 v, global int4 *out) { *out = v; }")
                .kernel("store");
        int resources = cl.context.resourceCount();

        for (ThrowingCallable use : List.<ThrowingCallable>of(
                () -> cl.upload(freed),
                () -> buffer.write(freed),
                () -> buffer.read(freed),
                () -> buffer.startWrite(freed),
                () -> buffer.startRead(freed),
                () -> buffer.fill(freed),
                () -> store.launch(Range.of(1), freed, buffer))) {
            assertThatIllegalStateException().isThrownBy(use);
        }

        assertThat(ints(buffer)).containsExactly(1, 2, 3, 4);
        assertThat(cl.context.resourceCount()).isEqualTo(resources);
    }

    @Test
    @Timeout(60)
    void transfersThatOutliveTheRunOfTheirSpanDoNotTouchIt() {
        try (OpenCl own = open()) {
            DeviceBuffer buffer = own.allocate(DataType.INT, 1009);
            int[] back = new int[1009];
            try (Gate _ = new Gate(own)) {
                Rondo.threads(1).run(team -> {
                    Span span = team.allocate(DataType.INT, 1009);
                    span.setInt(1008, 7);
                    buffer.startWrite(span);
                    buffer.startRead(Span.of(back));
                    buffer.startRead(span);
                });
            }

            assertThatThrownBy(own::finish).hasMessageContaining("A read could not deliver");
            assertThat(back[1008]).isEqualTo(7);
        }
    }

    @Test
    @Timeout(60)
    void aCloseThatAMappingRefusesFreesNothing() throws Exception {
        Pipe pipe = Pipe.open();
        try (OpenCl own = open();
                Pipe.SinkChannel sink = pipe.sink();
                Pipe.SourceChannel source = pipe.source()) {
            int bytes = 4 << 20;
            ByteBuffer lent =
                    own.allocate(DataType.BYTE, bytes).map().span().segment().asByteBuffer();
            DeviceBuffer later = own.upload(Span.of(new int[] {7}));
            // The write is more than a pipe holds, so once its first byte has come it stays inside the mapping.
            FutureTask<Integer> write = new FutureTask<>(() -> sink.write(lent));
            Thread.ofPlatform().daemon().start(write);
            ByteBuffer drained = ByteBuffer.allocate(bytes);
            source.read(drained.limit(1));

            Throwable refusal = catchThrowable(own::close);

            while (drained.position() < bytes) source.read(drained.limit(bytes));
            assertThat(write.get()).isEqualTo(bytes);
            assertThat(refusal).isInstanceOf(IllegalStateException.class);
            assertThat(ints(later)).containsExactly(7);
        }
    }

    @Test
    void lendsItsElementsToTheHost() {
        DeviceBuffer buffer = cl.allocate(DataType.INT, 4);
        buffer.fill(3);
        Span span;

        try (Mapping mapping = buffer.slice(1, 2).map()) {
            span = mapping.span();
            assertThat(span.toIntArray()).containsExactly(3, 3);
            span.setInt(1, 8);
            assertThatIllegalStateException().isThrownBy(() -> buffer.fill(0)).withMessageContaining("is mapped");
            assertThatIllegalStateException().isThrownBy(buffer::map);
        }

        assertThat(ints(buffer)).containsExactly(3, 3, 8, 3);
        assertThatIllegalStateException().isThrownBy(() -> span.getInt(0));
        try (Mapping empty = buffer.slice(4, 0).map()) {
            assertThat(empty.span().count()).isZero();
        }
    }

    @Test
    void refusesMismatchesAndChangesNothing() {
        DeviceBuffer buffer = cl.upload(Span.of(new int[] {1, 2, 3, 4}));
        Span readOnly = Span.of(MemorySegment.ofArray(new int[4]).asReadOnly(), DataType.INT);

        assertThatThrownBy(() -> buffer.write(Span.of(new int[5]))).hasMessageContainingAll("INT[5]", "INT[4]");
        assertThatThrownBy(() -> buffer.read(Span.of(new float[4]))).hasMessageContainingAll("FLOAT[4]", "INT[4]");
        assertThatIllegalArgumentException().isThrownBy(() -> buffer.startRead(readOnly));
        assertThatThrownBy(() -> buffer.fill(1.5)).hasMessageContaining("expected an integer");
        assertThatThrownBy(() -> buffer.fill(Span.of(new int[3]))).hasMessageContaining("pattern");
        assertThatThrownBy(() -> buffer.slice(1, 2).fill(Span.of(new int[2]))).hasMessageContaining("pattern");
        assertThatThrownBy(() -> buffer.slice(0, 2).copyFrom(buffer.slice(1, 2)))
                .hasMessageContaining("CL_MEM_COPY_OVERLAP");
        assertThatThrownBy(() -> buffer.slice(3, 2)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatIllegalArgumentException().isThrownBy(() -> buffer.slice(0, 1).as(DataType.LONG));
        assertThatThrownBy(() -> cl.allocate(DataType.LONG, 1L << 61)).hasMessageContaining("CL_INVALID_BUFFER_SIZE");
        assertThatIllegalArgumentException().isThrownBy(() -> cl.allocate(DataType.INT, -1));

        assertThat(ints(buffer)).containsExactly(1, 2, 3, 4);
    }
}
