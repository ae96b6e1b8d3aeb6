package org.rondo.fault;

/**
 * A call of one of Rondo's libraries, which is what the user made and so what reports must name.
 *
 * @param name such as {@code DistributedVector.norm}
 * @param signature stands for all that the ranks must agree on: the operation, and the objects that it works on
 * @param operands names those objects in its {@code toString}, which may be empty
 */
public record LibraryCall(String name, int signature, Object operands) implements Awaited {
    /** This call, while it makes another as one of its steps. Two signatures of 0 give 0. */
    public LibraryCall around(LibraryCall inner) {
        return new LibraryCall(name, mix(inner.signature), operands);
    }

    /** One number for this call and a detail of a step. */
    public int mix(int detail) {
        return signature * 0x9E3779B1 + detail;
    }

    @Override
    public Wait describe() {
        String objects = operands.toString();
        return Wait.of(Wait.Kind.COLLECTIVE, name, name + "()" + (objects.isEmpty() ? "" : " on " + objects));
    }

    @Override
    public LibraryCall library() {
        return this;
    }
}
