package org.rondo.shm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.memory.Memory;
import org.rondo.spi.SharedMemory;

class HostFileTest {
    private static final long STATUS_BYTES = 128;

    @Test
    void ranksSeeEachOthersBlocksAfterTheFileIsClosed() throws IOException {
        MappedMemory first;
        MappedMemory second;
        try (HostFile file = new HostFile(2, STATUS_BYTES, true)) {
            first = new MappedMemory(HostFile.redeem(file.ticket()), 0, null, false);
            second = new MappedMemory(HostFile.redeem(file.ticket()), 1, null, false);
        }
        Memory block = second.allocateBlock(SharedMemory.FLAG_BYTES);
        block.setLong(8, 42);
        assertThat(first.view(block.address(), block.size()).getLong(8)).isEqualTo(42);
    }

    @Test
    void anotherFileAtTheSamePathIsRefused() throws IOException {
        try (HostFile meant = new HostFile(2, STATUS_BYTES, true);
                HostFile other = new HostFile(2, STATUS_BYTES, true)) {
            String ticket = meant.ticket().lines().toList().getFirst() + "\n"
                    + other.ticket().lines().toList().getLast();
            assertThatIOException().isThrownBy(() -> HostFile.redeem(ticket)).withMessageContaining("another file");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void freedMemoryComesBackZeroed(boolean keepsPages) throws IOException {
        try (HostFile file = new HostFile(1, STATUS_BYTES, true)) {
            MappedMemory memory = new MappedMemory(HostFile.open(file.path()), 0, null, keepsPages);
            Memory first = memory.allocate(1 << 20);
            long address = memory.addressOf(first);
            first.setLong(4096, 42);
            memory.free(first);
            Memory second = memory.allocate(1 << 20);
            assertThat(memory.addressOf(second)).isEqualTo(address);
            assertThat(second.getLong(4096)).isZero();
        }
    }
}
