package org.rondo.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.assertj.core.api.ThrowableAssertAlternative;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.rondo.DataType;
import org.rondo.Span;

/** Each mistake in a launch is refused, in words that lead to it. */
class LaunchChecksTest extends OnDevice {
    private static final String SOURCE = """
            kernel void scale(int count, float factor, global float *data) {}
            kernel void narrow(char small, unsigned int positive) {}
            kernel void vector(int4 corner, global float3 *points) {}
            kernel void scratch(local int *first, local int *second, global int *out) {
                local int own[256];
                own[get_local_id(0)] = out[0];
                barrier(CLK_LOCAL_MEM_FENCE);
                out[1] = own[out[2]];
            }
            kernel void greedy(global int *out) {
                local int own[TOO_MANY];
                own[get_local_id(0)] = out[0];
                barrier(CLK_LOCAL_MEM_FENCE);
                out[1] = own[out[2]];
            }
            kernel void table(constant int *values) {}
            kernel void pair(global const int *in, global int *out) {}
            kernel void sampled(sampler_t sampler) {}
            kernel void picture(read_only image2d_t image) {}
            kernel __attribute__((reqd_work_group_size(4, 2, 1))) void fixed() {}
            typedef float real;
            struct Item { char tag; int weight; };
            struct Opaque;
            kernel void own(real factor, global real *data, struct Item item, global struct Item *items) {}
            typedef int index;
            kernel void opaque(global struct Opaque *any, index at) {}
            """;
    private static final Range ONE = Range.of(1);

    private Program program;
    private DeviceBuffer floats;
    private DeviceBuffer ints;

    @BeforeAll
    void build() {
        program = cl.build(SOURCE, "-DTOO_MANY=" + cl.device().localMemoryBytes());
        floats = cl.allocate(DataType.FLOAT, 1024);
        ints = cl.allocate(DataType.INT, 1024);
    }

    private ThrowableAssertAlternative<?> refused(String kernel, Range range, Object... arguments) {
        return assertThatIllegalArgumentException()
                .isThrownBy(() -> program.kernel(kernel).launch(range, arguments));
    }

    @Test
    void aWrongCount() {
        refused("scale", ONE, 1, 2f)
                .withMessage("Kernel scale(int count, float factor, global float* data) takes 3 arguments, but got 2:"
                        + " none for global float* data (CL_INVALID_KERNEL_ARGS)");
        refused("scale", ONE, 1, 2f, floats, 4).withMessageContaining("takes 3 arguments, but got 4");
    }

    @Test
    void aNumberOfTheWrongKind() {
        refused("scale", ONE, 1f, 2f, floats)
                .withMessage("Kernel scale, parameter 1 (int count): expected an integer, but got the Float 1.0");
        refused("scale", ONE, 1, 2.0, floats).withMessageContainingAll("float factor", "Double 2.0");
        refused("scale", ONE, 1, 2, floats).withMessageContainingAll("float factor", "Integer 2");
        refused("scale", ONE, "1", 2f, floats).withMessageContainingAll("int count", "String");
        refused("scale", ONE, ints, 2f, floats).withMessageContainingAll("int count", "buffer INT[1024]");
        assertThatNullPointerException()
                .isThrownBy(() -> program.kernel("scale").launch(ONE, 1, 2f, null))
                .withMessageContaining("float* data");
    }

    @Test
    void anIntegerThatDoesNotFit() {
        refused("scale", ONE, 1L << 31, 2f, floats).withMessageContainingAll("int count", "does not fit");
        refused("narrow", ONE, 128, 0).withMessageContainingAll("small", "128 does not fit in char");
        refused("narrow", ONE, -129, 0).withMessageContaining("-129 does not fit in char");
        refused("narrow", ONE, 0, -1L).withMessageContainingAll("positive", "-1 does not fit in uint");
        refused("narrow", ONE, 0, 1L << 32).withMessageContaining("does not fit in uint");
    }

    @Test
    void aBufferOfTheWrongType() {
        refused("scale", ONE, 1, 2f, cl.allocate(DataType.DOUBLE, 4))
                .withMessageEndingWith("(global float* data): expected a buffer of float, but got buffer DOUBLE[4]");
        refused("scale", ONE, 1, 2f, ints).withMessageContaining("expected a buffer of float");
        refused("scale", ONE, 1, 2f, new float[4]).withMessageContainingAll("DeviceBuffer", "float[]");
        refused("scale", ONE, 1, 2f, 0L).withMessageContaining("expected a DeviceBuffer");
    }

    @Test
    void aBufferThatCannotBeUsed() {
        Kernel scale = program.kernel("scale");
        try (OpenCl other = OpenCl.open()) {
            refused("scale", ONE, 1, 2f, other.allocate(DataType.FLOAT, 1)).withMessageContaining("another context");
        }
        DeviceBuffer buffer = cl.allocate(DataType.FLOAT, 4);
        try (Mapping _ = buffer.map()) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> scale.launch(ONE, 1, 2f, buffer))
                    .withMessageContainingAll("float* data", "is mapped");
        }
        buffer.close();
        assertThatIllegalStateException()
                .isThrownBy(() -> scale.launch(ONE, 1, 2f, buffer.slice(0, 1)))
                .withMessageContainingAll("float* data", "is closed");
    }

    @Test
    void aVectorOfTheWrongShape() {
        refused("vector", ONE, Span.of(new int[3]), floats).withMessageContainingAll("int4 corner", "span of 4 int");
        refused("vector", ONE, Span.of(new float[4]), floats).withMessageContainingAll("int4 corner", "FLOAT[4]");
        refused("vector", ONE, 4, floats).withMessageContaining("span of 4 int");
        refused("vector", ONE, Span.of(new int[4]), floats.slice(0, 3 * 7))
                .withMessageContainingAll("float3* points", "16 bytes each with any padding");
    }

    @Test
    void typedefsAndStructsAreCheckedToo() {
        Span item = Span.of(new int[2]);
        refused("own", ONE, 2, floats, item, ints).withMessageContainingAll("real factor", "a Java float");
        refused("own", ONE, 2f, ints, item, ints).withMessageContainingAll("real* data", "buffer of float");
        refused("own", ONE, 2f, floats, Span.of(new byte[5]), ints).withMessageContainingAll("item", "its 8 bytes");
        refused("own", ONE, 2f, floats, item, ints.slice(0, 3)).withMessageContainingAll("items", "8 bytes each");
        refused("opaque", ONE, floats, 1f).withMessageContainingAll("index at", "an integer");
    }

    @Test
    void tooMuchLocalOrConstantMemory() {
        long all = cl.device().localMemoryBytes();
        LocalMemory half = LocalMemory.bytes(all / 2);
        refused("scratch", ONE, half, half, ints).withMessageContainingAll("int* second", "CL_OUT_OF_RESOURCES");
        refused("scratch", ONE, ints, half, ints).withMessageContainingAll("int* first", "LocalMemory.bytes(n)");
        assertThatThrownBy(() -> program.kernel("greedy")).hasMessageContaining("declares " + 4 * all + " bytes");
        try (DeviceBuffer large = cl.allocate(DataType.INT, cl.device().maxConstantBytes / 4 + 1)) {
            refused("table", ONE, large).withMessageContainingAll("values", "constant memory");
        }
        assertThatIllegalArgumentException().isThrownBy(() -> LocalMemory.bytes(0));
    }

    @Test
    void slicesThatOpenClForbids() {
        refused("table", ONE, ints.slice(1, 4)).withMessageContainingAll("values", "CL_MISALIGNED_SUB_BUFFER_OFFSET");
        refused("pair", ONE, ints, ints.slice(0, 4)).withMessageContainingAll("int* out", "overlaps", "int* in");
    }

    @Test
    void handlesThatRondoCannotMake() {
        refused("sampled", ONE, 1L).withMessageContainingAll("sampler", "cannot pass");
        refused("picture", ONE, ints).withMessageContainingAll("image", "cannot pass");
    }

    @Test
    void aRangeThatDoesNotSuit() {
        long most = program.kernel("table").maxGroupSize();
        refused("table", Range.of(1009).groupSize(8), ints)
                .withMessageContainingAll("table", "group size 8 does not divide 1009", "CL_INVALID_WORK_GROUP_SIZE");
        refused("table", Range.of(8, 7).groups(2, 2), ints).withMessageContaining("not divide 7 in dimension 1");
        refused("table", Range.of(2).groups(4), ints).withMessageContaining("groups 4 does not divide 2");
        refused("table", Range.of(2 * most).groups(1), ints).withMessageContaining("too large; the limit is " + most);
        refused("table", Range.of(most, 2).groupSize(most, 2), ints).withMessageContaining("too large");
        refused("table", Range.of(2).offset(Long.MAX_VALUE), ints).withMessageContaining("size_t");
        refused("table", Range.of(1L << 40, 1L << 40), ints).withMessageContaining("size_t");
        refused("table", Range.of(1L << 33).groupSize(2), ints).withMessageContaining("at most 4294967295 groups");
        refused("fixed", Range.of(8, 8).groupSize(2, 4)).withMessageContaining("requires groups of 4 x 2 x 1");
        refused("fixed", Range.of(8)).withMessageContaining("requires groups of 4 x 2 x 1");
    }

    @Test
    void aMalformedRange() {
        assertThatIllegalArgumentException().isThrownBy(Range::of);
        assertThatIllegalArgumentException().isThrownBy(() -> Range.of(1, 1, 1, 1));
        assertThatIllegalArgumentException().isThrownBy(() -> Range.of(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> ONE.groupSize(0));
        assertThatIllegalArgumentException().isThrownBy(() -> ONE.groups(1, 1));
        assertThatIllegalArgumentException().isThrownBy(() -> ONE.offset(-1));
    }

    @Test
    void anUnknownKernel() {
        refused("scael", ONE).withMessageContainingAll("'scael'", "scale", "CL_INVALID_KERNEL_NAME");
        assertThat(program.kernelNames()).contains("scale", "opaque").hasSize(12);
    }
}
