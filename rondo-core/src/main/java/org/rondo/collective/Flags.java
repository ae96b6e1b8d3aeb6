package org.rondo.collective;

import org.rondo.memory.Memory;
import org.rondo.memory.Words;
import org.rondo.spi.SharedMemory;

/**
 * The layout of one rank's flags for the collectives of one team: two slots, which rounds use in turn. The rank may
 * reuse a slot once it has seen every peer's flag of the round between, for then they have all finished reading it. Only
 * the rank writes its slots. A call's signature and a tiny payload share the flag's cache line.
 */
public final class Flags {
    /** The largest payload that a slot holds. Above it, reading the peer's own memory wins despite a second round. */
    public static final int PAYLOAD_BYTES = (SharedMemory.FLAG_BYTES - 3 * Words.APART) / 2;

    private static final int LINE = 64;
    private static final int SLOT_BYTES = Words.APART + PAYLOAD_BYTES;

    /** Peers, atomically: how many will never read these flags again. */
    private static final int DEPARTURES = 0;

    // A slot.
    /** Stored last, with release order. */
    private static final int ROUND = 0;

    private static final int MODE = 4;
    private static final int SIGNATURE = 8;
    private static final int WHOLE_BYTES = 16;
    private static final int PART_BYTES = 24;
    private static final int TINY_PAYLOAD = 32;

    /** These take the place of a tiny payload. */
    private static final int SOURCE_TOKEN = 32;

    private static final int TARGET_TOKEN = 40;

    private final Memory memory;
    private final Words words;

    public Flags(Memory memory) {
        this.memory = memory;
        this.words = new Words(memory);
    }

    private static int slot(int round) {
        return Words.APART + (round & 1) * SLOT_BYTES;
    }

    public Memory memory() {
        return memory;
    }

    /** Where in {@link #memory} a payload of that size lies. */
    public static int payloadOffset(int round, long bytes) {
        return slot(round) + (bytes <= LINE - TINY_PAYLOAD ? TINY_PAYLOAD : LINE);
    }

    public void setTokens(int round, long source, long target) {
        words.setLong(slot(round) + SOURCE_TOKEN, source);
        words.setLong(slot(round) + TARGET_TOKEN, target);
    }

    public void post(int round, int mode, long signature, long wholeBytes, long partBytes) {
        int slot = slot(round);
        words.setInt(slot + MODE, mode);
        words.setLong(slot + SIGNATURE, signature);
        words.setLong(slot + WHOLE_BYTES, wholeBytes);
        words.setLong(slot + PART_BYTES, partBytes);
        post(round);
    }

    public void post(int round) {
        words.setIntRelease(slot(round) + ROUND, round);
    }

    /** Fetches the next round's cache line for writing while this round waits, by storing what it holds already. */
    public void prepare(int round) {
        post(round - 2);
    }

    public boolean isPosted(int round) {
        return words.getIntAcquire(slot(round) + ROUND) == round;
    }

    /** The last round that was posted. Only the owner may ask. */
    public int lastRound() {
        int even = words.getInt(slot(0) + ROUND);
        int odd = words.getInt(slot(1) + ROUND);
        return odd - even > 0 ? odd : even;
    }

    public int mode(int round) {
        return words.getInt(slot(round) + MODE);
    }

    public long signature(int round) {
        return words.getLong(slot(round) + SIGNATURE);
    }

    public long wholeBytes(int round) {
        return words.getLong(slot(round) + WHOLE_BYTES);
    }

    public long partBytes(int round) {
        return words.getLong(slot(round) + PART_BYTES);
    }

    public long sourceToken(int round) {
        return words.getLong(slot(round) + SOURCE_TOKEN);
    }

    public long targetToken(int round) {
        return words.getLong(slot(round) + TARGET_TOKEN);
    }

    public void depart() {
        words.getAndAddInt(DEPARTURES, 1);
    }

    public int departures() {
        return words.getIntAcquire(DEPARTURES);
    }
}
