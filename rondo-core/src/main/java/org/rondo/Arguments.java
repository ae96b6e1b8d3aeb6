package org.rondo;

import org.jspecify.annotations.Nullable;
import org.rondo.matching.Group;
import org.rondo.memory.Memory;

/** The checks that a call makes before anything is sent. Each is small, with its message built out of line. */
final class Arguments {
    private Arguments() {}

    static Memory readable(@Nullable Span span, String name) {
        if (span == null) throw missing(name);
        span.memory.checkAccess();
        return span.memory;
    }

    static Memory writable(@Nullable Span span, String name) {
        Memory memory = readable(span, name);
        if (memory.isReadOnly()) throw readOnly(name);
        return memory;
    }

    static void destination(Group group, int to, int tag) {
        if ((to < 0 || to >= group.size()) && to != Team.NO_RANK) throw badRank("destination", to, group);
        if (tag < 0) throw badTag(tag);
    }

    static void source(Group group, int from, int tag) {
        if ((from < 0 || from >= group.size()) && from != Team.ANY_SOURCE && from != Team.NO_RANK) {
            throw badRank("source", from, group);
        }
        if (tag < 0 && tag != Team.ANY_TAG) throw badTag(tag);
    }

    static void root(Group group, int root) {
        if (root < 0 || root >= group.size()) throw badRank("root", root, group);
    }

    static void partition(Group group, Partition partition) {
        if (partition.ranks() != group.size()) {
            throw new IllegalArgumentException(
                    "The partition has " + partition.ranks() + " parts, but the team has " + group.size() + " ranks");
        }
    }

    static IllegalArgumentException badRank(String role, int rank, Group group) {
        String shown = rank == Team.ANY_SOURCE ? "ANY_SOURCE" : rank == Team.NO_RANK ? "NO_RANK" : "rank " + rank;
        return new IllegalArgumentException("The " + role + " cannot be " + shown + ": this team has " + group.size()
                + (group.size() == 1 ? " rank" : " ranks") + ", 0 to " + (group.size() - 1));
    }

    static IllegalStateException closedTeam() {
        return new IllegalStateException("The team is closed");
    }

    private static IllegalArgumentException badTag(int tag) {
        return new IllegalArgumentException(
                tag == Team.ANY_TAG
                        ? "The tag of a send cannot be ANY_TAG"
                        : "The tag cannot be " + tag + ": tags are 0 to Integer.MAX_VALUE");
    }

    private static NullPointerException missing(String name) {
        return new NullPointerException("The span '" + name + "' is null");
    }

    private static IllegalArgumentException readOnly(String name) {
        return new IllegalArgumentException("The span '" + name + "' is read-only, but the call writes to it");
    }
}
