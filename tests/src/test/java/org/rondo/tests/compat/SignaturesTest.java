package org.rondo.tests.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.rondo.tests.compat.CompatJar.load;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.constantpool.MethodRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.constant.ClassDesc;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mpi.Intracomm;
import mpi.Struct;
import mpi.Win;
import org.junit.jupiter.api.Test;
import org.rondo.tests.Command;

/** The public face of the jar. */
class SignaturesTest {
    /** MPJ Express's classes that programs use. The rest are its workings. */
    private static final List<String> MPJ_CLASSES = List.of(
            "MPI Comm Intracomm Intercomm Cartcomm Graphcomm CartParms GraphParms ShiftParms Group Datatype Op User_function Request Prequest Status MPIException"
                    .split(" "));

    private static final Set<String> MPJ_WORKINGS =
            Set.of("MPI.DEBUG", "MPI.isOldSelected", "Group.EMPTY", "Group.code", "Op.opCode", "Datatype.<init>()");

    private static String signature(String name, Stream<ClassDesc> parameters) {
        return name + parameters.map(ClassDesc::displayName).collect(Collectors.joining(", ", "(", ")"));
    }

    private static String signature(Executable member) {
        return signature(
                member instanceof Method ? member.getName() : "<init>",
                Arrays.stream(member.getParameterTypes())
                        .map(type -> type.describeConstable().orElseThrow()));
    }

    @Test
    void theJarHasBothOfEachPairOfTwins() throws IOException {
        assertThat(CompatJar.classNames())
                .contains("mpi.CartComm", "mpi.Cartcomm", "mpi.GraphComm", "mpi.Graphcomm")
                .doesNotContain("mpi.File", "mpi.Vector");
    }

    /** A program that imports both packages whole could name neither class. MPJ Express has the two that remain. */
    @Test
    void noClassClashesWithOneOfTheJdkOrOfTheJar() throws IOException, ClassNotFoundException {
        List<Class<?>> own = CompatJar.publicClasses();
        assertThat(own).extracting(Class::getSimpleName).doesNotHaveDuplicates();
        List<String> clashes = new ArrayList<>();
        for (String common : Object.class.getModule().getPackages()) {
            if (!common.startsWith("java.")) continue;
            for (Class<?> type : own) {
                Class<?> twin = Class.forName(Object.class.getModule(), common + "." + type.getSimpleName());
                if (twin != null && Modifier.isPublic(twin.getModifiers())) clashes.add(twin.getName());
            }
        }
        assertThat(clashes).containsExactlyInAnyOrder("java.nio.Buffer", "java.lang.reflect.Type");
    }

    @Test
    void noTwoSourcesDifferOnlyInCase() throws IOException {
        Path sources = Command.ROOT.resolve("rondo-compat/src");
        try (Stream<Path> files = Files.walk(sources)) {
            assertThat(files.map(file -> file.toString().toLowerCase(Locale.ROOT)))
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void theChecksMakeEveryCall() throws IOException, ClassNotFoundException {
        Set<String> made = new HashSet<>();
        try (Stream<Path> classes =
                Files.list(Command.ROOT.resolve("tests/target/test-classes/org/rondo/tests/compat"))) {
            for (Path file : classes.toList()) {
                for (PoolEntry entry : ClassFile.of().parse(file).constantPool()) {
                    if (!(entry instanceof MethodRefEntry call)) continue;
                    String signature = signature(call.name().stringValue(), call.typeSymbol().parameterList().stream());
                    String owner = call.owner().asInternalName().replace('/', '.');
                    for (Class<?> type = load(owner); type != null; type = type.getSuperclass())
                        made.add(type.getName() + "." + signature);
                }
            }
        }
        List<String> calls = new ArrayList<>();
        for (String name : CompatJar.classNames()) {
            if (!name.startsWith("mpi.")) continue;
            for (Method method : load(name).getDeclaredMethods()) {
                if (isCall(method)) calls.add(name + "." + signature(method));
            }
        }
        assertThat(calls)
                .hasSizeGreaterThan(400)
                .filteredOn(call -> !made.contains(call))
                .isEmpty();
    }

    /** Leaves out the methods that the layer or the JDK calls. */
    private static boolean isCall(Method method) {
        Class<?> owner = method.getDeclaringClass();
        boolean visible = Modifier.isPublic(owner.getModifiers())
                || owner.isAssignableFrom(Intracomm.class)
                || owner.isAssignableFrom(Win.class)
                || owner.isAssignableFrom(Struct.class);
        return visible
                && (method.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                && (method.getModifiers() & Modifier.ABSTRACT) == 0
                && !method.isSynthetic()
                && !Set.of("equals", "hashCode", "toString", "finalize", "newData", "call")
                        .contains(method.getName());
    }

    @Test
    void everyPublicMemberOfMpjExpressIsThere() throws IOException, ClassNotFoundException {
        for (String name : MPJ_CLASSES) {
            ClassModel theirs = CompatJar.inMpjExpress("mpi." + name).orElseThrow();
            Stream<String> fields = theirs.fields().stream()
                    .filter(field -> field.flags().has(AccessFlag.PUBLIC)
                            && isInScope(field.fieldType().stringValue()))
                    .map(field -> field.fieldName().stringValue());
            Stream<String> methods = theirs.methods().stream()
                    .filter(method -> method.flags().has(AccessFlag.PUBLIC)
                            && isInScope(method.methodType().stringValue()))
                    .map(method -> signature(
                            method.methodName().stringValue(), method.methodTypeSymbol().parameterList().stream()));
            assertThat(publicMembers(load("mpi." + name)))
                    .as(name)
                    .containsAll(Stream.concat(fields, methods)
                            .filter(member -> !MPJ_WORKINGS.contains(name + "." + member))
                            .toList());
        }
    }

    private static boolean isInScope(String descriptor) {
        return !descriptor.matches(".*L(mpjdev|org/apache).*");
    }

    private static List<String> publicMembers(Class<?> type) {
        Stream<Executable> calls =
                Stream.concat(Arrays.stream(type.getMethods()), Arrays.stream(type.getConstructors()));
        return Stream.concat(Arrays.stream(type.getFields()).map(Field::getName), calls.map(SignaturesTest::signature))
                .toList();
    }
}
