package release;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javassist.CtClass;
import javassist.CtField;
import javassist.CtMember;
import javassist.CtMethod;
import javassist.Modifier;
import javassist.NotFoundException;
import javassist.bytecode.AccessFlag;

/** Compares what japicmp does not: the values of constants, and members inherited from a class that is not public. */
final class Members {
    private Members() {}

    static List<String> lost(CtClass released, CtClass current) throws NotFoundException {
        List<String> lost = members(released, false);
        lost.removeAll(members(current, true));
        return lost;
    }

    static boolean isVisible(CtClass type) throws NotFoundException {
        CtClass outer = type.getDeclaringClass();
        return isVisible(type.getModifiers()) && (outer == null || isVisible(outer));
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    private static List<String> members(CtClass type, boolean all) throws NotFoundException {
        List<String> members = new ArrayList<>();
        for (CtClass owner = type; owner != null; owner = owner.getSuperclass()) {
            boolean wanted = all || !isVisible(owner);
            for (CtField field : owner.getDeclaredFields()) {
                Object value = field.getConstantValue();
                if (isOffered(field) && (wanted || value != null))
                    members.add(describe(field) + (value == null ? "" : " = " + value));
            }
            for (CtMethod method : owner.getDeclaredMethods()) {
                if (!wanted || !isOffered(method)) continue;
                List<String> thrown = Stream.of(method.getExceptionTypes())
                        .map(CtClass::getName)
                        .sorted()
                        .toList();
                members.add(describe(method) + (thrown.isEmpty() ? "" : " throws " + thrown));
            }
        }
        return members;
    }

    private static boolean isOffered(CtMember member) {
        return isVisible(member.getModifiers()) && (member.getModifiers() & AccessFlag.SYNTHETIC) == 0;
    }

    private static String describe(CtMember member) {
        int modifiers = member.getModifiers();
        return Modifier.toString(modifiers & (Modifier.PUBLIC | Modifier.PROTECTED | Modifier.STATIC)) + " "
                + member.getName() + " "
                + Objects.requireNonNullElse(member.getGenericSignature(), member.getSignature())
                + (member instanceof CtMethod && (modifiers & Modifier.VARARGS) != 0 ? " with varargs" : "");
    }
}
