package org.rondo.matching;

import org.jspecify.annotations.Nullable;
import org.rondo.fault.LibraryCall;
import org.rondo.reduce.Element;
import org.rondo.spi.Transfer;

/** A message or a receive that can wait in a {@link MatchQueue}. */
public class Envelope extends Transfer {
    /** The type of an encoded object. Lesser types are the codes of {@link Element}s. */
    public static final int OBJECT = 64;

    /** The type of a receive that takes any elements, or of a send that any such receive takes. */
    public static final int ANY_TYPE = 65;

    private static final int FIRST_LIBRARY_TYPE = 1 << 30;

    @Nullable
    Envelope previous;

    @Nullable
    Envelope next;

    /** The first of its entries in its queue's indexes. */
    MatchIndex.@Nullable Entry entry;

    /** The position in its queue's history; 0 when it is in none. */
    long ticket;

    /** Of a message, or a receive that has met one: see {@link Mailbox#numberArrival}. */
    public int ordinal;

    final boolean matches(int otherContext, int otherPeer, int otherTag) {
        return context == otherContext
                && (peer == otherPeer || peer == Group.ANY_SOURCE || otherPeer == Group.ANY_SOURCE)
                && (tag == otherTag || tag == Group.ANY_TAG || otherTag == Group.ANY_TAG);
    }

    /** The type of the messages of a library call, which only the same call takes. */
    public static int typeOf(LibraryCall call, int elementType) {
        return (call.mix(elementType) & Integer.MAX_VALUE) | FIRST_LIBRARY_TYPE;
    }

    /** Whether it is the program's own, and not a step of a collective, a window or a library call. */
    final boolean isPrograms() {
        return context % Group.CONTEXTS == 0 && type < FIRST_LIBRARY_TYPE;
    }

    final String describeMessage() {
        return "a message from rank " + peer
                + (type >= FIRST_LIBRARY_TYPE
                        ? " for a library call"
                        : " with tag " + tag + ", " + describeData(type, bytes));
    }

    /** Such as {@code 4 INT (16 bytes)}. */
    static String describeData(int type, long bytes) {
        if (type == OBJECT) return "an object";
        if (type >= FIRST_LIBRARY_TYPE) return "a step of a library call";
        if (type == ANY_TYPE) return bytes + " bytes";
        Element element = Element.ofCode(type);
        return bytes / element.bytes() + " " + element + " (" + bytes + " bytes)";
    }

    /** Such as {@code receive(from 1, tag 0)}. */
    final String describeCall(String name, String preposition, Group group) {
        return name + "(" + preposition + " " + (peer == Group.ANY_SOURCE ? "ANY_SOURCE" : group.fromJob(peer))
                + ", tag " + (tag == Group.ANY_TAG ? "ANY_TAG" : tag) + ")" + group.qualifier();
    }
}
