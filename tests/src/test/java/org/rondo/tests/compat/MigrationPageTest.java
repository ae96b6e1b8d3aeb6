package org.rondo.tests.compat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.classfile.ClassModel;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.rondo.tests.Command;

/** Holds the tables of classes on the migration page to the jar. */
class MigrationPageTest {
    private static final Pattern CODE = Pattern.compile("`([^`]+)`");

    /** The names in each cell. */
    private record Row(List<String> classes, List<String> working, List<String> lacking) {
        boolean admits(String member) {
            return lacking.stream().anyMatch(name -> member.matches(name.replace("*", ".*")));
        }
    }

    private static List<Row> table(String heading) throws IOException {
        List<Row> rows = Files.readAllLines(Command.ROOT.resolve("docs/migration.md")).stream()
                .dropWhile(line -> !line.startsWith("| " + heading + " |"))
                .takeWhile(line -> line.startsWith("|"))
                .skip(2)
                .map(line -> line.split("\\|", -1))
                .map(cells -> new Row(
                        names(cells[1]).stream()
                                .map(name -> name.contains(".") ? name : "mpi." + name)
                                .toList(),
                        names(cells[2]),
                        names(cells[3])))
                .toList();
        assertThat(rows).isNotEmpty();
        return rows;
    }

    private static List<String> names(String cell) {
        return CODE.matcher(cell).results().map(code -> code.group(1)).toList();
    }

    private static List<Member> members(Row row) throws ClassNotFoundException {
        List<Member> members = new ArrayList<>();
        for (String name : row.classes) {
            members.addAll(List.of(CompatJar.load(name).getMethods()));
            members.addAll(List.of(CompatJar.load(name).getFields()));
        }
        return members;
    }

    /** {@link IntercommChecks#nothingIsSpawned} sees that all of these throw. */
    private static List<String> unsupported() throws ClassNotFoundException {
        return Arrays.stream(CompatJar.load("mpi.SpawnCalls").getDeclaredMethods())
                .filter(method -> Modifier.isPublic(method.getModifiers()))
                .map(Member::getName)
                .toList();
    }

    @Test
    void everyClassHasOneRow() throws IOException, ClassNotFoundException {
        assertThat(table("Class").stream().flatMap(row -> row.classes.stream()))
                .containsExactlyInAnyOrderElementsOf(
                        CompatJar.publicClasses().stream().map(Class::getName).toList());
    }

    @Test
    void whatIsSaidToWorkIsThereAndTheRestIsNot() throws IOException, ClassNotFoundException {
        List<String> unsupported = unsupported();
        for (Row row : table("Class")) {
            List<String> working = members(row).stream()
                    .map(Member::getName)
                    .filter(name -> !unsupported.contains(name))
                    .toList();
            assertThat(working).as("%s", row.classes).containsAll(row.working).noneMatch(row::admits);
            if (row.classes.contains("mpi.Intracomm")) assertThat(row.lacking).hasSameElementsAs(unsupported);
        }
    }

    @Test
    void everyMemberOfMpjExpressIsThereOrListed() throws IOException, ClassNotFoundException {
        for (Row row : table("Class")) {
            List<String> own = members(row).stream().map(Member::getName).toList();
            for (String name : row.classes) {
                Optional<ClassModel> theirs = CompatJar.inMpjExpress(name);
                assertThat(theirs.stream().flatMap(MigrationPageTest::publicNames))
                        .as(name)
                        .allMatch(member -> member.equals("<init>") || own.contains(member) || row.admits(member));
            }
        }
    }

    private static Stream<String> publicNames(ClassModel type) {
        return Stream.concat(
                type.fields().stream()
                        .filter(field -> field.flags().has(AccessFlag.PUBLIC))
                        .map(field -> field.fieldName().stringValue()),
                type.methods().stream()
                        .filter(method -> method.flags().has(AccessFlag.PUBLIC))
                        .map(method -> method.methodName().stringValue()));
    }

    @Test
    void whatIsLeftOutIsNotThere() throws IOException {
        assertThat(table("Left out").stream().flatMap(row -> row.classes.stream()))
                .doesNotContainAnyElementsOf(CompatJar.classNames());
    }
}
