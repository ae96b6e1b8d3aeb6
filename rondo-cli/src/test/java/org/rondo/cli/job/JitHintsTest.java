package org.rondo.cli.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class JitHintsTest {
    /** The JVM ignores a hint for a method that has been renamed. */
    @Test
    void everyHintNamesAMethod() throws IOException, ClassNotFoundException {
        List<String> hints = Files.readAllLines(Path.of("src/dist/lib/jit-hints")).stream()
                .filter(line -> line.startsWith("dontinline "))
                .toList();
        assertThat(hints).isNotEmpty();
        for (String hint : hints) {
            String[] words = hint.split("[ .]", -1);
            Class<?> owner =
                    Class.forName(words[1].replace('/', '.'), false, getClass().getClassLoader());
            assertThat(owner.getDeclaredMethods())
                    .as(hint)
                    .extracting(Method::getName)
                    .contains(words[2]);
        }
    }
}
