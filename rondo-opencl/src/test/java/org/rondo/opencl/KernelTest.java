package org.rondo.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.DataType;
import org.rondo.Span;

/** Real kernels, against values worked out in Java. */
class KernelTest extends OnDevice {
    private static final String SOURCE = """
            kernel void widen(int bias, global const char4 *in, global int8 *out) {
                size_t id = get_global_id(0);
                int4 wide = convert_int4(in[id]);
                out[id] = (int8)(wide + bias, (int)id, (int)get_group_id(0), (int)get_local_id(0), (int)get_num_groups(0));
            }
            kernel void vectors(global const float *in, global float4 *swizzled, global float4 *selected) {
                size_t i = get_global_id(0);
                float4 v = vload4(i, in + 1);
                swizzled[i] = (float4)(v.wz, 0.5f, v.s0) + (float4)(1, 2, 3, 4).yxwz;
                selected[i] = select(v, -v, v < v.yzwx);
            }
            kernel void sum(global const int *in, uint count, local long *partial, global long *sums) {
                size_t me = get_local_id(0);
                partial[me] = get_global_id(0) < count ? in[get_global_id(0)] : 0;
                for (size_t step = get_local_size(0) / 2; step > 0; step /= 2) {
                    barrier(CLK_LOCAL_MEM_FENCE);
                    if (me < step) partial[me] += partial[me + step];
                }
                if (me == 0) sums[get_group_id(0)] = partial[0];
            }
            kernel void ids(global int4 *out) {
                size_t at = 0;
                for (int axis = get_work_dim() - 1; axis >= 0; axis--) {
                    at = at * get_global_size(axis) + get_global_id(axis) - get_global_offset(axis);
                }
                out[at] = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), get_local_size(1));
            }
            kernel void scalars(char c, uchar uc, short s, ushort us, uint ui, long l, float f, double d,
                                global long *whole, global double *real) {
                whole[0] = c; whole[1] = uc; whole[2] = s; whole[3] = us; whole[4] = ui; whole[5] = l;
                real[0] = f; real[1] = d;
            }
            kernel void byValue(int2 pair, float3 shift, char4 bytes, global float3 *points, global int2 *pairs) {
                size_t i = get_global_id(0);
                points[i] += shift;
                pairs[i] = pairs[i].yx * pair + convert_int2(bytes.zw);
            }
            typedef float real;
            typedef struct { char tag; double weight; } Item;
            kernel void own(real scale, Item extra, constant Item *items, global real *out) {
                size_t i = get_global_id(0);
                out[i] = scale * (items[i].weight + extra.weight) + items[i].tag;
            }
            kernel __attribute__((reqd_work_group_size(4, 1, 1))) void fixed(global int *a, global int *b) {
                a[get_global_id(0)] += get_local_size(0);
                b[get_global_id(0)] += 100;
            }
            """;

    private Program program;

    @BeforeAll
    void build() {
        program = cl.build(SOURCE);
    }

    @Test
    void widensChar4ToInt8InFourGroupsWithIdsFrom13() {
        byte[] bytes = new byte[4 * (13 + 1024)];
        new Random(1).nextBytes(bytes);
        int[] expected = new int[8 * (13 + 1024)];
        for (int id = 13; id < 13 + 1024; id++) {
            for (int k = 0; k < 4; k++) expected[8 * id + k] = bytes[4 * id + k] + 7;
            System.arraycopy(new int[] {id, (id - 13) / 256, (id - 13) % 256, 4}, 0, expected, 8 * id + 4, 4);
        }
        DeviceBuffer in = cl.upload(Span.of(bytes));

        for (Range range :
                new Range[] {Range.of(1024).groupSize(256), Range.of(1024).groups(4)}) {
            DeviceBuffer out = cl.allocate(DataType.INT, expected.length);
            program.kernel("widen").launch(range.offset(13), 7, in, out).await();
            assertThat(ints(out)).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 1009})
    void loadsUnalignedVectorsThenSwizzlesAndSelects(int length) {
        Random random = new Random(length);
        float[] in = new float[4 * length + 1];
        for (int i = 0; i < in.length; i++) in[i] = random.nextFloat(-9, 9);
        float[] swizzled = new float[4 * length];
        float[] selected = new float[4 * length];
        for (int i = 0; i < 4 * length; i += 4) {
            float[] v = Arrays.copyOfRange(in, i + 1, i + 5);
            System.arraycopy(new float[] {v[3] + 2, v[2] + 1, 0.5f + 4, v[0] + 3}, 0, swizzled, i, 4);
            for (int k = 0; k < 4; k++) selected[i + k] = v[k] < v[(k + 1) % 4] ? -v[k] : v[k];
        }
        DeviceBuffer first = cl.allocate(DataType.FLOAT, 4L * length);
        DeviceBuffer second = cl.allocate(DataType.FLOAT, 4L * length);

        program.kernel("vectors").launch(Range.of(length), cl.upload(Span.of(in)), first, second);

        assertThat(floats(first)).isEqualTo(swizzled);
        assertThat(floats(second)).isEqualTo(selected);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 1009})
    void reducesInLocalMemory(int length) {
        int[] values = new Random(length).ints(length).toArray();
        int groups = Math.ceilDiv(length, 64);
        DeviceBuffer out = cl.allocate(DataType.LONG, groups);

        Range range = Range.of(64L * groups).groupSize(64);
        program.kernel("sum").launch(range, cl.upload(Span.of(values)), length, LocalMemory.bytes(64 * 8), out);

        long[] expected = new long[groups];
        for (int i = 0; i < length; i++) expected[i / 64] += values[i];
        long[] sums = new long[groups];
        out.read(Span.of(sums));
        assertThat(sums).isEqualTo(expected);
    }

    @Test
    void launchesOverTwoAndThreeDimensions() {
        DeviceBuffer plane = cl.allocate(DataType.INT, 4 * 6 * 4);
        DeviceBuffer box = cl.allocate(DataType.INT, 4 * 6 * 4 * 5);

        program.kernel("ids").launch(Range.of(6, 4).groups(3, 2).offset(10, 20), plane);
        program.kernel("ids").launch(Range.of(6, 4, 5).groupSize(2, 2, 1).offset(10, 20, 30), box);

        assertThat(ints(plane)).isEqualTo(ids(1, 0));
        assertThat(ints(box)).isEqualTo(ids(5, 30));
    }

    private static int[] ids(int depth, int firstZ) {
        return IntStream.range(0, 6 * 4 * depth)
                .flatMap(at -> IntStream.of(10 + at % 6, 20 + at / 6 % 4, firstZ + at / 24, 2))
                .toArray();
    }

    @Test
    void passesEveryScalar() {
        long[] whole = new long[6];
        double[] real = new double[2];
        DeviceBuffer wholeOut = cl.upload(Span.of(whole));
        DeviceBuffer realOut = cl.upload(Span.of(real));

        program.kernel("scalars")
                .launch(Range.of(1), -128, 255, (short) -3, '\uffff', -1, -7, 0.1f, Math.PI, wholeOut, realOut);

        wholeOut.read(Span.of(whole));
        realOut.read(Span.of(real));
        assertThat(whole).containsExactly(-128, 255, -3, 65535, 0xFFFF_FFFFL, -7);
        assertThat(real).containsExactly(0.1f, Math.PI);
    }

    @Test
    void passesVectorsByValueAndPadsFloat3() {
        DeviceBuffer points = cl.upload(Span.of(new float[][] {{1, 2, 3, 0}, {4, 5, 6, 0}}));
        DeviceBuffer pairs = cl.upload(Span.of(new int[] {1, 2, 3, 4}));
        Span pair = Span.of(new int[] {10, 0, 100}).select(new int[] {0, 2});
        Span bytes = Span.of(new byte[] {0, 0, -1, 1});

        program.kernel("byValue").launch(Range.of(2), pair, Span.of(new float[] {10, 20, 30}), bytes, points, pairs);

        float[] moved = floats(points);
        assertThat(Arrays.copyOfRange(moved, 0, 3)).containsExactly(11, 22, 33);
        assertThat(Arrays.copyOfRange(moved, 4, 7)).containsExactly(14, 25, 36);
        assertThat(ints(pairs)).containsExactly(19, 101, 39, 301);
    }

    @Test
    void passesTypedefsAndStructs() {
        long[] items = {1, Double.doubleToLongBits(0.5), 2, Double.doubleToLongBits(1.5)};
        DeviceBuffer out = cl.allocate(DataType.FLOAT, 2);

        program.kernel("own").launch(Range.of(2), 2f, Span.of(new double[] {0, 10}), cl.upload(Span.of(items)), out);

        assertThat(floats(out)).containsExactly(22, 25);
    }

    @Test
    void passesSlicesAndUsesTheRequiredGroupSize() {
        int start = (int) cl.device().sliceAlignmentBytes / Integer.BYTES;
        DeviceBuffer whole = cl.allocate(DataType.INT, 3L * start);

        program.kernel("fixed").launch(Range.of(8), whole.slice(start, 8), whole.slice(2L * start, 8));
        program.kernel("fixed").launch(Range.of(4), whole.slice(0, 4), whole.slice(0, 4));

        int[] expected = new int[3 * start];
        Arrays.fill(expected, 0, 4, 104);
        Arrays.fill(expected, start, start + 8, 4);
        Arrays.fill(expected, 2 * start, 2 * start + 8, 100);
        assertThat(ints(whole)).isEqualTo(expected);
    }

    @Test
    void aRankWithNoPartLaunchesNothing() {
        DeviceBuffer none = cl.allocate(DataType.INT, 0);
        DeviceBuffer untouched = cl.allocate(DataType.INT, 4);

        program.kernel("fixed").launch(Range.of(4, 0), none, untouched).await();

        assertThat(ints(untouched)).containsOnly(0);
    }

    @Test
    void timesALaunch() {
        DeviceBuffer data = cl.allocate(DataType.INT, 4096);

        Event launch = program.kernel("fixed").launch(Range.of(4096), data, data);

        assertThat(launch.duration()).isPositive();
        assertThat(launch.isDone()).isTrue();
    }

    @Test
    void startedLaunchesOutliveTheirProgramAndBuffers() {
        Program own = cl.build(SOURCE);
        DeviceBuffer kept = cl.allocate(DataType.INT, 4096);
        DeviceBuffer dropped = cl.allocate(DataType.INT, 4096);

        try (Gate _ = new Gate(cl)) {
            for (int i = 0; i < 50; i++) own.kernel("fixed").launch(Range.of(4096), kept, dropped);
            own.close();
        }
        dropped.close();

        assertThat(ints(kept)).containsOnly(200);
    }
}
