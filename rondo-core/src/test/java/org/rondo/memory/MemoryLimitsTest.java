package org.rondo.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryLimitsTest {
    @TempDir
    Path root;

    private void write(String file, Object text) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), text + "\n");
    }

    private long available() {
        return new MemoryLimits(root).availableBytes();
    }

    @Test
    void withoutAGroupTheMachineIsTheLimit() throws IOException {
        assertThat(available()).isEqualTo(Long.MAX_VALUE);
        write("proc/meminfo", "MemAvailable:    30 kB\nSwapFree:  2 kB");
        assertThat(available()).isEqualTo(32 << 10);
    }

    @Test
    void theLimitOfABatchJobIsAboveItsTask() throws IOException {
        write("proc/self/cgroup", "0::/batch/job_7/task_0");
        write("sys/fs/cgroup/batch/job_7/task_0/memory.max", "max");
        write("sys/fs/cgroup/batch/job_7/memory.max", 1000);
        write("sys/fs/cgroup/batch/job_7/memory.current", 900);
        write("sys/fs/cgroup/batch/job_7/memory.stat", "inactive_file 20\nactive_file 3");
        assertThat(available()).isEqualTo(123);
    }

    @Test
    void anOldContainerSeesItsGroupAtTheTopUnderAnotherName() throws IOException {
        write("proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/containers/abc\n0::/");
        write("sys/fs/cgroup/memory/memory.limit_in_bytes", 1000);
        write("sys/fs/cgroup/memory/memory.usage_in_bytes", 600);
        write("sys/fs/cgroup/memory/memory.stat", "total_inactive_file 0\ntotal_active_file 0");
        assertThat(available()).isEqualTo(400);
    }
}
