package org.rondo.tests.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rondo.tests.Command;

/** What {@code rondo new} writes and refuses. {@code .ci/install-check} builds and runs such a project. */
class NewProjectTest {
    @Test
    void aNameBecomesALegalPackage(@TempDir Path folder) {
        Command.rondo("new", folder.resolve("In-t")).run().succeeded();
        assertThat(folder.resolve("In-t/src/main/java/com/example/int_/App.java"))
                .content()
                .startsWith("package com.example.int_;");
        assertThat(folder.resolve("In-t/pom.xml"))
                .content()
                .contains("<artifactId>In-t<", "/lib/rondo-core.jar")
                .doesNotContain("@");
        assertThat(folder.resolve("In-t/cluster.sh")).isExecutable();
    }

    @Test
    void aBadNameOrAUsedFolderIsRefusedAndLeftAlone(@TempDir Path folder) throws IOException {
        Path kept =
                Files.writeString(Files.createDirectory(folder.resolve("used")).resolve("pom.xml"), "mine");
        assertThat(Command.rondo("new", kept.getParent()).run().exited(2).err()).contains("is there already");
        assertThat(Command.rondo("new", kept).run().exited(2).err()).contains("is there already");
        assertThat(Command.rondo("new", folder.resolve("a$(b)")).run().exited(2).err())
                .contains("a project's name is");
        assertThat(kept).hasContent("mine");
        assertThat(folder.toFile().list()).containsExactly("used");
    }
}
