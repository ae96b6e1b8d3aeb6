package org.rondo.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.rondo.DataType;
import org.rondo.Op;
import org.rondo.Rondo;
import org.rondo.Span;

class RanksTest extends OnDevice {
    private static final String ADD = "kernel void add(int n, global int *data) { data[get_global_id(0)] += n; }";

    @Test
    void eachRankRunsAKernelAndReducesStraightFromItsBuffer() {
        int length = 100_003;
        List<int[]> results = Rondo.threads(3).call(team -> {
            try (OpenCl own = OpenCl.open(team)) {
                DeviceBuffer data =
                        own.upload(Span.of(IntStream.range(0, length).toArray()));
                Kernel add = own.build(ADD).kernel("add");
                add.launch(Range.of(length), team.rank(), data);
                try (Mapping mapped = data.map()) {
                    team.allReduce(mapped.span(), mapped.span(), Op.SUM);
                }
                add.launch(Range.of(length), 10, data);
                return ints(data);
            }
        });

        int[] expected = IntStream.range(0, length).map(i -> 3 * i + 1 + 2 + 10).toArray();
        assertThat(results).hasSize(3).allSatisfy(result -> assertThat(result).isEqualTo(expected));
    }

    @Test
    void ranksCanShareOneContextAndOneKernel() {
        Kernel add = cl.build(ADD).kernel("add");

        List<int[]> results = Rondo.threads(4).call(team -> {
            try (DeviceBuffer data = cl.allocate(DataType.INT, 2)) {
                for (int i = 0; i < 200; i++) {
                    Event event = add.launch(Range.of(2), team.rank(), data);
                    if (i % 7 == 0) event.await();
                }
                return ints(data);
            }
        });

        assertThat(results).containsExactly(new int[][] {{0, 0}, {200, 200}, {400, 400}, {600, 600}});
    }
}
