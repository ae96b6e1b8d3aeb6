package org.rondo.matching;

import org.jspecify.annotations.Nullable;
import org.rondo.reduce.Element;
import org.rondo.transport.Transfer;

/** A message or a receive that can wait in a {@link MatchQueue}. */
public class Envelope extends Transfer {
    /** The type of an encoded object. Lesser types are the codes of {@link Element}s. */
    public static final int OBJECT = 64;

    /** The type of a receive that takes any elements, or of a send that any such receive takes. */
    public static final int ANY_TYPE = 65;

    @Nullable
    Envelope previous;

    @Nullable
    Envelope next;

    /** The position in its queue's history; 0 when it is in none. */
    long ticket;

    /** Of a message, or a receive that has met one: see {@link Mailbox#numberArrival}. */
    public int ordinal;

    final boolean matches(int otherContext, int otherPeer, int otherTag) {
        return context == otherContext
                && (peer == otherPeer || peer == Group.ANY_SOURCE || otherPeer == Group.ANY_SOURCE)
                && (tag == otherTag || tag == Group.ANY_TAG || otherTag == Group.ANY_TAG);
    }

    /** Such as {@code 4 INT (16 bytes)}. */
    static String describeData(int type, long bytes) {
        if (type == OBJECT) return "an object";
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
