package org.rondo.nativelib;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
@SuppressWarnings("restricted")
class NativeLibraryTest {
    private static final FunctionDescriptor UNARY = FunctionDescriptor.of(JAVA_DOUBLE, JAVA_DOUBLE);

    @Test
    void loadsTheFirstNameThatExists() throws Throwable {
        NativeLibrary math = NativeLibrary.load(List.of("libabsent.so.1", "libm.so.6", "libc.so.6"), Map.of());

        assertThat(math.name()).isEqualTo("libm.so.6");
        assertThat((double) math.function("cbrt", UNARY).invokeExact(8.0)).isEqualTo(2.0);
        assertThat(math.find("absent")).isEmpty();
        assertThatThrownBy(() -> math.function("absent", UNARY)).hasMessage("libm.so.6 has no function absent");
    }

    @Test
    void listsWhatItTriedWithVersionedNamesFirst() {
        assertThatThrownBy(() -> NativeLibrary.load(List.of("libabsent.so", "libabsent.so.2", ""), Map.of()))
                .isInstanceOf(MissingLibraryException.class)
                .hasMessageMatching("Tried:\n  libabsent.so.2: .+\n  : not a file name\n  libabsent.so: .+")
                .hasMessageNotContaining("it did not load");
    }

    @Test
    void setsTheEnvironmentButKeepsTheUsersValues() throws Throwable {
        NativeLibrary libc = NativeLibrary.load(List.of("libc.so.6"), Map.of("RONDO_LOADER_TEST", "on", "PATH", ""));

        assertThat(getenv(libc, "RONDO_LOADER_TEST")).isEqualTo("on");
        assertThat(getenv(libc, "PATH")).isEqualTo(System.getenv("PATH")).isNotEmpty();
    }

    private static String getenv(NativeLibrary libc, String name) throws Throwable {
        try (Arena arena = Arena.ofConfined()) {
            var getenv = libc.function("getenv", FunctionDescriptor.of(ADDRESS, ADDRESS));
            var value = (MemorySegment) getenv.invokeExact(arena.allocateFrom(name));
            return value.reinterpret(Long.MAX_VALUE).getString(0);
        }
    }
}
