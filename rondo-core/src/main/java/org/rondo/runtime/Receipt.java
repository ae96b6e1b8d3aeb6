package org.rondo.runtime;

import org.jspecify.annotations.Nullable;
import org.rondo.matching.Envelope;
import org.rondo.matching.Group;
import org.rondo.reduce.Element;

/** What a message was. It is immutable, but for the API's view of it, which is made once. */
public final class Receipt {
    public static final Receipt NONE = new Receipt(Group.NO_RANK, Group.ANY_TAG, Envelope.OBJECT, 0);
    public static final Receipt CANCELLED = new Receipt(Group.NO_RANK, Group.ANY_TAG, Envelope.OBJECT, 0);

    /** In the team's numbering. */
    public final int source;

    public final int tag;
    public final long bytes;

    /** Threads that race may make one each, which does no harm. */
    public @Nullable Object view;

    /** An {@link Envelope}'s. */
    private final int type;

    Receipt(int source, int tag, int type, long bytes) {
        this.source = source;
        this.tag = tag;
        this.type = type;
        this.bytes = bytes;
    }

    boolean is(int otherSource, int otherTag, int otherType, long otherBytes) {
        return source == otherSource && tag == otherTag && type == otherType && bytes == otherBytes;
    }

    public Element element() {
        return type >= Envelope.OBJECT ? Element.UBYTE : Element.ofCode(type);
    }
}
