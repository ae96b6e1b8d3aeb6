package org.rondo.cli.rank;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.net.URL;
import java.security.ProtectionDomain;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.rondo.Rondo;

/**
 * The classes of a program and of the package {@code mpi}, which hold what a process would have to itself. Each new loader
 * has its own copies, in which {@code System.exit} is {@link SimulatedMain#exit}. Rondo's other classes and the JDK's
 * are shared.
 */
final class ProgramClasses {
    private static final String RONDO = "org/rondo/Rondo";
    private static final ClassLoader SHARED = ClassLoader.getSystemClassLoader();

    @SuppressWarnings("ArrayRecordComponent")
    private record Definition(byte[] bytes, ProtectionDomain domain) {}

    /** The start of the address of anything in the jars beside the core's. */
    private final String installation;

    private final Map<String, Optional<Definition>> definitions = new ConcurrentHashMap<>();

    ProgramClasses() {
        String core = requireNonNull(Rondo.class.getResource("Rondo.class")).toString();
        installation = core.substring(0, core.lastIndexOf('/', core.lastIndexOf('!')) + 1);
    }

    /** Empty for a class that is shared, or missing. The name has slashes. */
    private Optional<byte[]> read(String name) {
        URL file = SHARED.getResource(name + ".class");
        if (file == null
                || file.getProtocol().equals("jrt")
                || (file.toString().startsWith(installation) && !name.startsWith("mpi/"))) return Optional.empty();
        try (InputStream in = file.openStream()) {
            return Optional.of(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + file, e);
        }
    }

    /** Whether the calls of the main class lead to {@code MPI.Init} or {@code Rondo.join} before {@code Rondo.run}. */
    boolean expectsProcesses(String mainClass) {
        ArrayDeque<String> unread = new ArrayDeque<>(List.of(mainClass.replace('.', '/')));
        Set<String> found = new HashSet<>(unread);
        while (!unread.isEmpty()) {
            Optional<byte[]> bytes = read(unread.removeFirst());
            if (bytes.isEmpty()) continue;
            boolean joins = false;
            for (PoolEntry entry : ClassFile.of().parse(bytes.get()).constantPool()) {
                if (!(entry instanceof MemberRefEntry call)) continue;
                String owner = call.owner().asInternalName();
                if (is(call, RONDO, "run")) return false;
                joins |= is(call, RONDO, "join")
                        || (owner.equals("mpi/MPI") && call.name().stringValue().matches("(?i)init(Thread)?"));
                if (found.add(owner)) unread.add(owner);
            }
            if (joins) return true;
        }
        return false;
    }

    private static boolean is(MemberRefEntry member, String owner, String name) {
        return member.name().equalsString(name) && member.owner().name().equalsString(owner);
    }

    private Optional<Definition> define(String name) {
        Optional<byte[]> bytes = read(name.replace('.', '/'));
        try {
            return bytes.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Definition(
                            withoutExits(bytes.get()),
                            Class.forName(name, false, SHARED).getProtectionDomain()));
        } catch (ClassNotFoundException _) {
            return Optional.empty();
        }
    }

    private static byte[] withoutExits(byte[] bytes) {
        ClassModel type = ClassFile.of().parse(bytes);
        for (PoolEntry entry : type.constantPool()) {
            if (entry instanceof MemberRefEntry call && is(call, "java/lang/System", "exit"))
                return ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(
                                ClassHierarchyResolver.ofResourceParsing(SHARED)))
                        .transformClass(type, ClassTransform.transformingMethodBodies(ProgramClasses::replaceExit));
        }
        return bytes;
    }

    private static void replaceExit(CodeBuilder code, CodeElement element) {
        if (element instanceof InvokeInstruction call && is(call.method(), "java/lang/System", "exit"))
            code.invokestatic(ClassDesc.of(SimulatedMain.class.getName()), "exit", MethodTypeDesc.of(CD_void, CD_int));
        else code.with(element);
    }

    ClassLoader newLoader() {
        return new Loader();
    }

    private final class Loader extends ClassLoader {
        Loader() {
            super(SHARED);
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) return loaded;
            Definition own = definitions
                    .computeIfAbsent(name, ProgramClasses.this::define)
                    .orElse(null);
            return own == null
                    ? super.loadClass(name, resolve)
                    : defineClass(name, own.bytes, 0, own.bytes.length, own.domain);
        }
    }
}
