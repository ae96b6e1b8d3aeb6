package org.rondo.stress;

import java.util.Arrays;
import org.rondo.memory.Memory;
import org.rondo.memory.NativeSpans;
import org.rondo.shm.PayloadBuffers;
import org.rondo.shm.Ring;
import org.rondo.shm.ThreadMemory;

/** Both ends of a ring, in which every word of a record is that record's number. */
final class NumberedRing {
    static final int NOTHING = 0;
    static final int WHOLE = 1;
    static final int TORN = -1;

    /** A job of this size has short rings, which wrap often. */
    private static final int RANKS = 17;

    private final Ring.Writer writer;
    private final Ring.Reader reader;
    private final long[] outgoing;
    private final long[] incoming;
    private final Memory source;
    private final Memory target;
    private int written;
    private int read;

    NumberedRing(int payloadWords) {
        ThreadMemory memory = new ThreadMemory(RANKS, 0, new NativeSpans(), false);
        writer = new Ring.Writer(new PayloadBuffers(memory.viewOf(0)));
        reader = new Ring.Reader(memory.viewOf(1), writer.address());
        outgoing = new long[payloadWords];
        incoming = new long[payloadWords];
        source = Memory.of(outgoing);
        target = Memory.of(incoming);
    }

    /** One word, a payload in the record, and payloads of which the records, or else the bytes, fill the ring. */
    static Pool<NumberedRing> ofEverySize() {
        int[] words = {1, 5, 12, 250};
        int[] made = {0};
        return new Pool<>(() -> new NumberedRing(words[made[0]++ % words.length]));
    }

    boolean tryWrite() {
        int number = written + 1;
        Arrays.fill(outgoing, number);
        if (!writer.tryWrite(number, number, number, number, source, 0, (int) source.size())) return false;
        written = number;
        return true;
    }

    int tryRead(int polls) {
        while (!reader.hasRecord()) {
            if (--polls == 0) return NOTHING;
        }
        int number = ++read;
        int bytes = (int) target.size();
        boolean whole = reader.kind() == number
                && reader.context() == number
                && reader.tag() == number
                && reader.type() == number
                && reader.number() == bytes;
        Memory.copy(reader.payload(bytes), reader.payloadOffset(bytes), target, 0, bytes);
        reader.advance(bytes);
        for (long word : incoming) whole &= word == number;
        return whole ? WHOLE : TORN;
    }
}
