package org.rondo.shared;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.rondo.memory.Memory;

class NodeFileTest {
    private static final int[] RANKS = {4, 9};

    @Test
    void ranksSeeEachOthersBlocksAfterTheFileIsClosed() throws IOException {
        NodeMemory first;
        NodeMemory second;
        try (NodeFile file = new NodeFile(RANKS.length)) {
            first = new NodeMemory(NodeFile.map(file.ticket()), RANKS, 4);
            second = new NodeMemory(NodeFile.map(file.ticket()), RANKS, 9);
        }
        Memory block = second.allocateBlock(Flags.BYTES);
        block.setLong(8, 42);
        assertThat(first.view(block.address(), Flags.BYTES).getLong(8)).isEqualTo(42);
        assertThat(first.reaches(9)).isTrue();
        assertThat(first.reaches(5)).isFalse();
    }

    @Test
    void anotherFileAtTheSamePathIsRefused() throws IOException {
        try (NodeFile meant = new NodeFile(2);
                NodeFile other = new NodeFile(2)) {
            String ticket = meant.ticket().lines().toList().getFirst() + "\n"
                    + other.ticket().lines().toList().getLast();
            assertThatIOException().isThrownBy(() -> NodeFile.map(ticket)).withMessageContaining("another file");
        }
    }
}
