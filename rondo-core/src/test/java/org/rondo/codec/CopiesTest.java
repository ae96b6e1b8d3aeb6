package org.rondo.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CopiesTest {
    private record Mean(double sum, int count) {
        @Override
        public double sum() {
            return sum / count;
        }
    }

    private record Scaled(double value) {
        Scaled {
            value *= 1000;
        }
    }

    private record Node(List<Node> next) {}

    private static final class Singleton {
        private Singleton() {}
    }

    private static Object copy(Object value) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Copies.write(value, bytes);
        return Copies.read(new ByteArrayInputStream(bytes.toByteArray()), CopiesTest.class.getClassLoader());
    }

    @Test
    void recordsKeepTheirFieldsAndWhatTheyShare() throws IOException, ClassNotFoundException {
        assertThat(copy(Map.of("mean", new Mean(8, 2)))).isEqualTo(Map.of("mean", new Mean(8, 2)));
        assertThat(((Mean) copy(new Mean(8, 2))).sum()).isEqualTo(4);
        Node leaf = new Node(List.of());
        Node copied = (Node) copy(new Node(List.of(leaf, leaf)));
        assertThat(copied.next.getFirst()).isEqualTo(leaf).isSameAs(copied.next.getLast());
    }

    @Test
    void whatWouldArriveChangedIsRefused() {
        Node ring = new Node(new ArrayList<>());
        ring.next.add(new Node(List.of(ring)));
        assertThatIOException().isThrownBy(() -> copy(ring)).withMessageContaining("a cycle through the record");
        assertThatIOException().isThrownBy(() -> copy(new Scaled(2))).withMessageContaining("its constructor changes");
        assertThatIOException().isThrownBy(() -> copy(new Singleton())).withMessageContaining("Singleton");
    }
}
