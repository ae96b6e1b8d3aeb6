package org.rondo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

@SuppressWarnings("serial")
class CodecTest {
    private enum Colour {
        RED
    }

    private record Box(Object content) implements Serializable {}

    private interface Shape extends Serializable {}

    private record Drawing(Map<String, List<? extends Shape>> layers, URI source) implements Serializable {}

    private static class Base implements Serializable {
        final Counted inherited = new Counted();
    }

    private static final class Circle extends Base implements Shape {}

    private static final class Counted implements Serializable {
        static final AtomicInteger READS = new AtomicInteger();

        private void readObject(ObjectInputStream unused) {
            READS.incrementAndGet();
        }
    }

    private static final class Replaced implements Serializable {
        private static final class Form implements Serializable {
            private Object readResolve() {
                return new Replaced();
            }
        }

        private Object writeReplace() {
            return new Form();
        }
    }

    @Test
    void stringsAreUtf8() {
        for (String text : List.of("", "a?\0b", "größe 漢 \uD83D\uDE00")) {
            assertThat(Codec.string().encode(text)).isEqualTo(text.getBytes(UTF_8));
            assertThat(copy(Codec.string(), text)).isEqualTo(text);
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Codec.string().encode("ab\uD83Dc"))
                .withMessageContainingAll("java.lang.String", "index 2");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Codec.string().decode(new byte[] {'a', -1}))
                .withMessageContaining("byte 1");
    }

    @Test
    void copiesOrdinaryData() {
        List<Object> contents = List.of(
                "text",
                new BigDecimal("1.5"),
                ZonedDateTime.parse("2020-01-01T00:00+01:00[Europe/Paris]"),
                new UUID(1, 2),
                new double[][] {{1}, {2, 3}},
                new Box[] {new Box(Colour.RED)},
                new ArrayList<>(List.of(new Box(1))),
                Collections.nCopies(100_000, 'x'),
                Set.of(1L, 2L, 3L),
                EnumSet.of(Colour.RED),
                new TreeSet<>(List.of("a")),
                new HashMap<>(Map.of(1, List.of(2))),
                new ConcurrentHashMap<>(Map.of(1, 2)));
        for (Object content : contents) {
            Box copy = copy(Codec.serializable(Box.class), new Box(content));
            assertThat(copy.content()).isEqualTo(content).isNotSameAs(content);
        }
        assertThat(copy(Codec.serializable(Exception.class), new IOException("why")))
                .hasMessage("why");
    }

    @Test
    void admitsWhatFieldsDeclareAndSubclassesOfThat() {
        Drawing drawing = new Drawing(Map.of("top", List.of(new Circle())), URI.create("file:a"));
        Drawing copy = copy(Codec.serializable(Drawing.class), drawing);
        assertThat(copy.source()).isEqualTo(drawing.source());
        assertThat(((Circle) copy.layers().get("top").getFirst()).inherited).isNotNull();
        assertThat(copy(Codec.serializable(Replaced.class), new Replaced())).isInstanceOf(Replaced.class);
    }

    @Test
    void refusesOtherClassesBeforeRunningTheirCode() {
        Codec<Box> narrow = Codec.serializable(Box.class);
        Codec<Box> wide = Codec.serializable(Box.class, Counted.class);
        for (Object content : List.of(new Counted(), List.of(new Counted()), new Serializable[] {new Counted()})) {
            Box box = new Box(content);
            int reads = Counted.READS.get();
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> narrow.encode(box))
                    .withMessageContaining("Counted is not allowed");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> narrow.decode(wide.encode(box)))
                    .withMessageContaining("Counted is not allowed");
            assertThat(Counted.READS).hasValue(reads);
            copy(wide, box);
            assertThat(Counted.READS).hasValue(reads + 1);
        }
    }

    @Test
    void namesWhatCannotBeEncoded() {
        Codec<Box> codec = Codec.serializable(Box.class);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> codec.encode(new Box(List.of(new ExactSum()))))
                .withMessageContainingAll("CodecTest$Box", "org.rondo.ExactSum is not Serializable");
        Box deep = new Box(0);
        for (int i = 0; i < 100_000; i++) deep = new Box(deep);
        Box deepest = deep;
        assertThatIllegalArgumentException()
                .isThrownBy(() -> codec.encode(deepest))
                .withMessageContaining("nested too deeply");
    }

    @Test
    void refusesBytesThatAreDamagedOrOfAnotherType() {
        Codec<long[]> codec = Codec.serializable(long[].class);
        byte[] empty = codec.encode(new long[0]);
        assertThatIllegalArgumentException().isThrownBy(() -> codec.decode(Arrays.copyOf(empty, 9)));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Codec.serializable(String.class).decode(empty))
                .withMessageContaining("Cannot decode a java.lang.String");
        ByteBuffer.wrap(empty).putInt(empty.length - 4, 2_000_000_000);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> codec.decode(empty))
                .withMessageContaining("2000000000 elements");
    }

    private static <T> T copy(Codec<T> codec, T value) {
        return codec.decode(codec.encode(value));
    }
}
