package org.rondo.tests.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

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
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import mpi.Comm;
import mpi.Struct;
import org.junit.jupiter.api.Test;
import org.rondo.tests.Command;

/** The public face of the jar. */
class SignaturesTest {
    private static final Path JAR =
            Command.RONDO.resolveSibling("../lib/rondo-compat.jar").normalize();
    private static final Path MPJ = Path.of("/usr/share/java/mpj.jar");

    /** MPJ Express's classes that programs use. The rest are its workings, or need inter-communicators. */
    private static final List<String> MPJ_CLASSES = List.of(
            "MPI Comm Intracomm Cartcomm Graphcomm CartParms GraphParms ShiftParms Group Datatype Op User_function Request Prequest Status MPIException"
                    .split(" "));

    private static final Set<String> MPJ_WORKINGS =
            Set.of("MPI.DEBUG", "MPI.isOldSelected", "Group.EMPTY", "Group.code", "Op.opCode", "Datatype.<init>()");

    private static List<String> classesInTheJar() throws IOException {
        try (ZipFile jar = new ZipFile(JAR.toFile())) {
            return jar.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.matches("mpi/.*\\.class") && !name.contains("-"))
                    .map(name -> name.replace('/', '.').replace(".class", ""))
                    .toList();
        }
    }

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
        assertThat(classesInTheJar())
                .contains("mpi.CartComm", "mpi.Cartcomm", "mpi.GraphComm", "mpi.Graphcomm")
                .doesNotContain("mpi.File", "mpi.Vector");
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
        for (String name : classesInTheJar()) {
            for (Method method : load(name).getDeclaredMethods()) {
                if (isCall(method)) calls.add(name + "." + signature(method));
            }
        }
        assertThat(calls)
                .hasSizeGreaterThan(400)
                .filteredOn(call -> !made.contains(call))
                .isEmpty();
    }

    private static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, SignaturesTest.class.getClassLoader());
    }

    /** Leaves out the methods that the layer or the JDK calls. */
    private static boolean isCall(Method method) {
        Class<?> owner = method.getDeclaringClass();
        boolean visible = Modifier.isPublic(owner.getModifiers())
                || owner.isAssignableFrom(Comm.class)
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
        assumeTrue(Files.exists(MPJ) || System.getenv("CI") != null, "Debian's libmpj-java is not installed");
        try (ZipFile jar = new ZipFile(MPJ.toFile())) {
            for (String name : MPJ_CLASSES) {
                ClassModel theirs = ClassFile.of()
                        .parse(jar.getInputStream(jar.getEntry("mpi/" + name + ".class"))
                                .readAllBytes());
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
    }

    private static boolean isInScope(String descriptor) {
        return !descriptor.matches(".*L(mpjdev|mpjbuf|org/apache|mpi/Intercomm).*");
    }

    private static List<String> publicMembers(Class<?> type) {
        Stream<Executable> calls =
                Stream.concat(Arrays.stream(type.getMethods()), Arrays.stream(type.getConstructors()));
        return Stream.concat(Arrays.stream(type.getFields()).map(Field::getName), calls.map(SignaturesTest::signature))
                .toList();
    }
}
