package org.rondo.tests.failure;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rondo.tests.Command;

/** Keeps every module off the JDK's loop for short copies. {@code Memory.copySegments} gives the reason. */
class ShortCopyTest {
    @ParameterizedTest
    @ValueSource(strings = {"core", "linalg", "opencl", "compat", "cli"})
    void segmentsAreCopiedWithLayouts(String module) throws IOException {
        Path file = Command.ROOT.resolve("rondo-cli/target/rondo/lib/rondo-" + module + ".jar");
        List<String> callers = new ArrayList<>();
        try (ZipFile jar = new ZipFile(file.toFile())) {
            for (ZipEntry entry : jar.stream().toList()) {
                if (!entry.getName().endsWith(".class")) continue;
                byte[] bytes = jar.getInputStream(entry).readAllBytes();
                for (PoolEntry constant : ClassFile.of().parse(bytes).constantPool()) {
                    if (constant instanceof MemberRefEntry method && usesTheLoop(method)) callers.add(entry.getName());
                }
            }
        }
        assertThat(callers)
                .as("classes that should call MemorySegment.copy with JAVA_BYTE layouts")
                .isEmpty();
    }

    private static boolean usesTheLoop(MemberRefEntry method) {
        return method.owner().asInternalName().equals("java/lang/foreign/MemorySegment")
                && method.name().stringValue().matches("copy|copyFrom")
                && !method.type().stringValue().contains("ValueLayout");
    }
}
