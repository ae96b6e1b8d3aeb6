package org.rondo.collective;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.rondo.matching.Group;
import org.rondo.memory.Memory;
import org.rondo.spi.Transport;

/**
 * Opens the blocking calls of a team that spans hosts. Whatever the call, it takes the same three steps, so ranks that
 * disagree always meet: a round of flags on each host, the {@link LeaderExchange}, and a second round of flags. Small
 * data rides along, and then that is the whole call.
 */
final class HostCollectives implements Collectives.Opening {
    /** What the partial results in one message between leaders may take. */
    private static final int MOST_MESSAGE_BYTES = 64 << 10;

    /** A rank's entry in the table of sizes: its signature, the size of the whole and that of its part. */
    private static final int ENTRY_BYTES = 3 * Long.BYTES;

    /** A rank that never waits long must keep its messages moving all the same. */
    private static final int MEETINGS_PER_POLL = 64;

    /** What rides along. */
    private enum Payload {
        NOTHING,
        /** Each rank's operand, and then the result. */
        OPERANDS,
        /** The root's source. */
        ROOTS,
        /** Each rank's part of the whole. */
        PARTS,
        /** Each rank's entry in the table of sizes. */
        SIZES
    }

    private final Engine engine;
    private final Hosts hosts;
    private final int rank;
    private final int[] members;
    private final FlagRounds rounds;
    private final Memory entry = Memory.zeros(ENTRY_BYTES);
    private final long mostBytes;

    // Made at the first call, since many teams make none.
    private @Nullable LeaderExchange exchange;
    private int[] merges = new int[0];
    private long mostOperandBytes = -1;
    private @Nullable Call survey;
    private int meetings;

    /** Where in the memory that {@link #meet} has returned the result starts. */
    private long resultOffset;

    private HostCollectives(Engine engine, Group group, FlagRounds rounds, Hosts hosts) {
        this.engine = engine;
        this.hosts = hosts;
        this.rank = group.rank();
        this.members = hosts.members(hosts.own());
        this.rounds = rounds;
        this.mostBytes = hosts.areShared() ? Flags.PAYLOAD_BYTES : Transport.EAGER_BYTES;
    }

    /** Through the interface, so that a job in one domain never loads this class. */
    static Collectives.Opening of(Engine engine, Group group, FlagRounds rounds, Hosts hosts) {
        return new HostCollectives(engine, group, rounds, hosts);
    }

    @Override
    public boolean tryRun(Call call) {
        if (mostOperandBytes < 0) prepare(call.size());
        boolean surveys = call.pattern().hasParts() && (!call.boundsKnown || engine.strict);
        if (surveys) survey(call);
        long bytes = call.pattern().hasParts() ? call.total() : call.wholeBytes;
        Payload payload = payloadOf(call.pattern(), bytes);
        if (payload == Payload.NOTHING) {
            if (!surveys) meet(call, call.hash(), payload, 0);
            return call.pattern() == Pattern.BARRIER;
        }
        Memory result = meet(call, call.hash(), payload, bytes);
        boolean getsPart = call.pattern() == Pattern.SCATTER || call.pattern() == Pattern.REDUCE_SCATTER;
        Memory.copy(result, resultOffset + (getsPart ? call.start(rank) : 0), call.target, 0, call.target.size());
        return true;
    }

    private void prepare(int size) {
        mostOperandBytes = Math.min(mostBytes, MOST_MESSAGE_BYTES / hosts.mostPartialResults());
        if (rank != members[0]) return;
        exchange = new LeaderExchange(engine, hosts, size);
        merges = hosts.folding(hosts.own()).merges();
    }

    private Payload payloadOf(Pattern pattern, long bytes) {
        if (bytes > mostBytes) return Payload.NOTHING;
        return switch (pattern) {
            case REDUCE, ALL_REDUCE, REDUCE_SCATTER -> bytes <= mostOperandBytes ? Payload.OPERANDS : Payload.NOTHING;
            case BROADCAST, SCATTER -> Payload.ROOTS;
            case GATHER, ALL_GATHER -> Payload.PARTS;
            default -> Payload.NOTHING;
        };
    }

    /** Does by messages what a round of flags does in one domain: shows every rank's sizes to every other. */
    private void survey(Call call) {
        entry.setLong(0, call.signature);
        entry.setLong(Long.BYTES, call.wholeBytes);
        entry.setLong(2 * Long.BYTES, call.partBytes);
        long bytes = (long) ENTRY_BYTES * call.size();
        boolean fits = bytes <= mostBytes;
        Memory table = meet(call, call.hash(Call.ABSENT), fits ? Payload.SIZES : Payload.NOTHING, fits ? bytes : 0);
        if (!fits) {
            if (survey == null) survey = Call.survey(call, ENTRY_BYTES, engine.buffers);
            Memory.copy(entry, 0, survey.source, 0, ENTRY_BYTES);
            survey.number = call.number;
            engine.runOverMessages(survey, Execution.SIGNATURES);
            table = survey.target;
            resultOffset = 0;
        }
        for (int peer = 0; peer < call.size(); peer++) {
            long at = resultOffset + (long) peer * ENTRY_BYTES;
            engine.agreement.compare(
                    call, peer, table.getLong(at), table.getLong(at + Long.BYTES), table.getLong(at + 2 * Long.BYTES));
        }
    }

    /** Takes the three steps, and returns the memory that holds the result of {@code bytes} until the next call. */
    private Memory meet(Call call, int digest, Payload payload, long bytes) {
        if (++meetings % MEETINGS_PER_POLL == 0) engine.progress.catchUp();
        Memory own = payload == Payload.SIZES ? entry : call.source;
        if (members.length > 1) rounds.openPartly(call, digest, own, length(call, payload, rank, bytes));
        LeaderExchange leader = exchange;
        if (leader == null) {
            rounds.close(call);
            resultOffset = rounds.slotOffset(bytes);
            return rounds.slot(0);
        }
        collect(call, leader, payload, own, bytes);
        Memory result = leader.run(call, digest, bytes, payload == Payload.OPERANDS);
        if (members.length > 1) rounds.close(call, result, bytes);
        resultOffset = 0;
        return result;
    }

    /** Gives the leader what the ranks of its host have shown. */
    private void collect(Call call, LeaderExchange leader, Payload payload, Memory own, long bytes) {
        if (bytes == 0) return;
        Memory held = leader.held(bytes, payload == Payload.OPERANDS);
        if (payload != Payload.OPERANDS)
            requireNonNull(held.segment()).asSlice(0, bytes).fill((byte) 0);
        long top = 0;
        for (int place = 0; place < members.length; place++) {
            long length = length(call, payload, members[place], bytes);
            Memory shown = place == 0 ? own : rounds.slot(place);
            long offset = place == 0 ? 0 : rounds.slotOffset(length);
            if (payload == Payload.OPERANDS) top = leader.push(call, held, top, shown, offset, merges[place]);
            else Memory.copy(shown, offset, held, start(call, payload, members[place]), length);
        }
    }

    private static long start(Call call, Payload payload, int member) {
        return payload == Payload.PARTS
                ? call.start(member)
                : payload == Payload.SIZES ? (long) member * ENTRY_BYTES : 0;
    }

    private static long length(Call call, Payload payload, int member, long bytes) {
        return switch (payload) {
            case NOTHING, OPERANDS -> bytes;
            case ROOTS -> member == call.root ? bytes : 0;
            case PARTS -> call.length(member);
            case SIZES -> ENTRY_BYTES;
        };
    }
}
