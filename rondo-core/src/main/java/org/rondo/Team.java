package org.rondo;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.rondo.collective.Collective;
import org.rondo.collective.Collectives;
import org.rondo.matching.Envelope;
import org.rondo.matching.Group;
import org.rondo.matching.Operation;
import org.rondo.memory.Memory;

/**
 * One rank's handle on a set of ranks: its messages and its collectives. A rank uses its teams from one thread at a
 * time: while one is inside a call, another's throws {@link IllegalStateException}. Only {@link #abort} is let through.
 *
 * <p>Sender and receiver must agree on the type of a message, not on its shape. Messages from one sender that match one
 * receive do not overtake. A send to oneself is delivered and, unless strict, never waits. A call with {@link #NO_RANK}
 * returns at once.
 *
 * <p>All ranks of a team make the same <em>collective</em> calls in the same order, with the same root, type and
 * operator. Any of them may wait for all ranks. Their {@code in} and {@code out} are the same span or do not overlap.
 * Parts may differ in size and must add up to their {@code whole}; a part may be the rank's own slice of it.
 *
 * <p>A bad argument throws {@link IllegalArgumentException} or {@link NullPointerException}, and a closed team or freed
 * span {@link IllegalStateException}, before anything is sent. A call that is refused has no effect. Any call throws
 * {@link RondoException} once the run has failed.
 */
public final class Team implements AutoCloseable {
    /** Matches a message from any rank. */
    public static final int ANY_SOURCE = Group.ANY_SOURCE;

    /** Matches a message with any tag. */
    public static final int ANY_TAG = Group.ANY_TAG;

    /** Stands for a missing neighbour: a send to it or a receive from it does nothing. */
    public static final int NO_RANK = Group.NO_RANK;

    final Run run;
    final Group group;
    private final TeamMessages messages;
    private final TeamCollectives collectives;
    private final @Nullable Runnable onClose;
    private @Nullable TeamScalars scalars;
    private volatile boolean closed;

    Team(Run run, Group group, Collectives collectives, @Nullable Runnable onClose) {
        this.run = run;
        this.group = group;
        this.messages = new TeamMessages(run, group);
        this.collectives = new TeamCollectives(run, group, collectives);

        this.onClose = onClose;
    }

    /** {@return this rank's number in this team, from 0} */
    public int rank() {
        return group.rank();
    }

    /** {@return the number of ranks in this team} */
    public int size() {
        return group.size();
    }

    /**
     * Ends the whole job. It does not return.
     *
     * @param status the job's exit status
     * @throws RankFailedException always
     */
    @SuppressWarnings("DoNotCallSuggester") // Throwing is its job.
    public void abort(int status) {
        throw run.abort(status);
    }

    /**
     * Names this rank's time from now until the result is closed, for the statistics and the trace. It is local, and
     * records nothing when neither is on. Regions nest.
     *
     * {@snippet :
     * try (var _ = team.region("exchange")) {
     *     team.shift(edge, halo, 1);
     * }
     * }
     *
     * @param name any text; regions of one name are added up
     * @return the open region
     */
    public Region region(String name) {
        checkOpen();
        try (var _ = run.hold()) {
            return Region.open(run, requireNonNull(name, "name"));
        }
    }

    /**
     * Allocates memory that peers on this machine read directly, which saves a copy between processes. It is local.
     *
     * @param type the type of the elements
     * @param count the number of elements
     * @return a zeroed, 64-byte aligned span, which lives until it is freed or the run ends
     * @throws IllegalStateException if the memory cannot be had
     */
    public Span allocate(DataType type, long count) {
        checkOpen();
        try (var _ = run.hold()) {
            return run.allocations.allocate(type, count);
        }
    }

    /**
     * Frees an allocated span. Using it or any view of it then throws {@link IllegalStateException}. It is local.
     *
     * @param allocated what {@link #allocate} returned
     * @throws IllegalStateException if it was freed already, or a request still uses it
     */
    public void free(Span allocated) {
        try (var _ = run.hold()) {
            run.allocations.free(allocated);
        }
    }

    /**
     * Sends a message. It returns when {@code data} may be changed, and may wait for its receive.
     *
     * @param data what to send
     * @param to a rank of this team, or {@link #NO_RANK}
     * @param tag from 0 to {@link Integer#MAX_VALUE}
     */
    public void send(Span data, int to, int tag) {
        messages().send(Arguments.readable(data, "data"), TeamMessages.typeOf(data), to, tag, false);
    }

    /**
     * Sends a message, with tag 0.
     *
     * @param data what to send
     * @param to a rank of this team, or {@link #NO_RANK}
     */
    public void send(Span data, int to) {
        send(data, to, 0);
    }

    /**
     * Sends a message and waits for its receive.
     *
     * @param data what to send
     * @param to a rank of this team, or {@link #NO_RANK}
     * @param tag from 0 to {@link Integer#MAX_VALUE}
     */
    public void sendSynchronous(Span data, int to, int tag) {
        messages().send(Arguments.readable(data, "data"), TeamMessages.typeOf(data), to, tag, true);
    }

    /**
     * Sends a message and waits for its receive, with tag 0.
     *
     * @param data what to send
     * @param to a rank of this team, or {@link #NO_RANK}
     */
    public void sendSynchronous(Span data, int to) {
        sendSynchronous(data, to, 0);
    }

    /**
     * Waits for a message. One that is longer than the span, or of another type, fails the run and writes nothing.
     *
     * @param into where the message goes; it may be longer than the message
     * @param from a rank of this team, {@link #ANY_SOURCE} or {@link #NO_RANK}
     * @param tag the tag to match, or {@link #ANY_TAG}
     * @return what the message was
     */
    public Status receive(Span into, int from, int tag) {
        return messages().receive(into, from, tag);
    }

    /**
     * Waits for a message, with tag 0.
     *
     * @param into where the message goes; it may be longer than the message
     * @param from a rank of this team, {@link #ANY_SOURCE} or {@link #NO_RANK}
     * @return what the message was
     */
    public Status receive(Span into, int from) {
        return receive(into, from, 0);
    }

    /**
     * Waits for a message of any size and type.
     *
     * @param from a rank of this team, {@link #ANY_SOURCE} or {@link #NO_RANK}
     * @param tag the tag to match, or {@link #ANY_TAG}
     * @return the message
     */
    public Message receive(int from, int tag) {
        return messages().receive(from, tag);
    }

    /**
     * Waits for a message of any size and type, with tag 0.
     *
     * @param from a rank of this team, {@link #ANY_SOURCE} or {@link #NO_RANK}
     * @return the message
     */
    public Message receive(int from) {
        return receive(from, 0);
    }

    /**
     * Sends one message and receives another, in an order that cannot deadlock. It waits for both. The spans may
     * overlap.
     *
     * @param data what to send
     * @param to a rank of this team, or {@link #NO_RANK}
     * @param sendTag the tag to send
     * @param into where the message goes; it may be longer than the message
     * @param from a rank of this team, {@link #ANY_SOURCE} or {@link #NO_RANK}
     * @param receiveTag the tag to receive, or {@link #ANY_TAG}
     * @return what the received message was
     */
    public Status sendReceive(Span data, int to, int sendTag, Span into, int from, int receiveTag) {
        return messages().sendReceive(data, to, sendTag, into, from, receiveTag);
    }

    /**
     * Sends one message and receives another, in an order that cannot deadlock, with tag 0.
     *
     * @param data what to send
     * @param to a rank of this team, or {@link #NO_RANK}
     * @param into where the message goes; it may be longer than the message
     * @param from a rank of this team, {@link #ANY_SOURCE} or {@link #NO_RANK}
     * @return what the received message was
     */
    public Status sendReceive(Span data, int to, Span into, int from) {
        return sendReceive(data, to, 0, into, from, 0);
    }

    /**
     * Starts a send. It does not wait.
     *
     * @param data what to send
     * @param to a rank of this team, or {@link #NO_RANK}
     * @param tag from 0 to {@link Integer#MAX_VALUE}
     * @return the send
     */
    public Request startSend(Span data, int to, int tag) {
        return messages().startSend(Arguments.readable(data, "data"), TeamMessages.typeOf(data), to, tag, false);
    }

    /**
     * Starts a send, with tag 0.
     *
     * @param data what to send
     * @param to a rank of this team, or {@link #NO_RANK}
     * @return the send
     */
    public Request startSend(Span data, int to) {
        return startSend(data, to, 0);
    }

    /**
     * Starts a send that is complete only once it has met its receive. It does not wait.
     *
     * @param data what to send
     * @param to a rank of this team, or {@link #NO_RANK}
     * @param tag from 0 to {@link Integer#MAX_VALUE}
     * @return the send
     */
    public Request startSendSynchronous(Span data, int to, int tag) {
        return messages().startSend(Arguments.readable(data, "data"), TeamMessages.typeOf(data), to, tag, true);
    }

    /**
     * Starts a send that is complete only once it has met its receive, with tag 0.
     *
     * @param data what to send
     * @param to a rank of this team, or {@link #NO_RANK}
     * @return the send
     */
    public Request startSendSynchronous(Span data, int to) {
        return startSendSynchronous(data, to, 0);
    }

    /**
     * Starts a receive. It does not wait.
     *
     * @param into where the message goes; it may be longer than the message
     * @param from a rank of this team, {@link #ANY_SOURCE} or {@link #NO_RANK}
     * @param tag the tag to match, or {@link #ANY_TAG}
     * @return the receive
     */
    public Request startReceive(Span into, int from, int tag) {
        Memory target = Arguments.writable(into, "into");
        return messages().startReceive(target, TeamMessages.typeOf(into), target.size(), from, tag);
    }

    /**
     * Starts a receive, with tag 0.
     *
     * @param into where the message goes; it may be longer than the message
     * @param from a rank of this team, {@link #ANY_SOURCE} or {@link #NO_RANK}
     * @return the receive
     */
    public Request startReceive(Span into, int from) {
        return startReceive(into, from, 0);
    }

    /**
     * Waits for a message without receiving it.
     *
     * @param from a rank of this team, {@link #ANY_SOURCE} or {@link #NO_RANK}
     * @param tag the tag to match, or {@link #ANY_TAG}
     * @return what the message is
     */
    public Status probe(int from, int tag) {
        return messages().probe(from, tag, true).orElseThrow();
    }

    /**
     * Waits for a message without receiving it, with tag 0.
     *
     * @param from a rank of this team, {@link #ANY_SOURCE} or {@link #NO_RANK}
     * @return what the message is
     */
    public Status probe(int from) {
        return probe(from, 0);
    }

    /**
     * Looks for a message without receiving it. It does not wait.
     *
     * @param from a rank of this team, {@link #ANY_SOURCE} or {@link #NO_RANK}
     * @param tag the tag to match, or {@link #ANY_TAG}
     * @return what the message is, if one has come
     */
    public Optional<Status> tryProbe(int from, int tag) {
        return messages().probe(from, tag, false);
    }

    /**
     * Looks for a message without receiving it, with tag 0.
     *
     * @param from a rank of this team, {@link #ANY_SOURCE} or {@link #NO_RANK}
     * @return what the message is, if one has come
     */
    public Optional<Status> tryProbe(int from) {
        return tryProbe(from, 0);
    }

    /**
     * Sends a copy of an object. It may wait for its receive.
     *
     * @param <T> the type of the objects
     * @param value the object
     * @param codec turns objects into bytes and back
     * @param to a rank of this team, or {@link #NO_RANK}
     * @param tag from 0 to {@link Integer#MAX_VALUE}
     */
    public <T> void sendObject(T value, Codec<T> codec, int to, int tag) {
        messages().send(Memory.of(TeamObjects.encode(value, codec)), Envelope.OBJECT, to, tag, false);
    }

    /**
     * Sends a copy of an object, with tag 0.
     *
     * @param <T> the type of the objects
     * @param value the object
     * @param codec turns objects into bytes and back
     * @param to a rank of this team, or {@link #NO_RANK}
     */
    public <T> void sendObject(T value, Codec<T> codec, int to) {
        sendObject(value, codec, to, 0);
    }

    /**
     * Starts to send a copy of an object. It encodes the object at once, and does not wait.
     *
     * @param <T> the type of the objects
     * @param value the object
     * @param codec turns objects into bytes and back
     * @param to a rank of this team, or {@link #NO_RANK}
     * @param tag from 0 to {@link Integer#MAX_VALUE}
     * @return the send
     */
    public <T> Request startSendObject(T value, Codec<T> codec, int to, int tag) {
        return messages().startSend(Memory.of(TeamObjects.encode(value, codec)), Envelope.OBJECT, to, tag, false);
    }

    /**
     * Starts to send a copy of an object, with tag 0.
     *
     * @param <T> the type of the objects
     * @param value the object
     * @param codec turns objects into bytes and back
     * @param to a rank of this team, or {@link #NO_RANK}
     * @return the send
     */
    public <T> Request startSendObject(T value, Codec<T> codec, int to) {
        return startSendObject(value, codec, to, 0);
    }

    /**
     * Waits for an object of any size.
     *
     * @param <T> the type of the objects
     * @param codec turns objects into bytes and back
     * @param from a rank of this team, {@link #ANY_SOURCE} or {@link #NO_RANK}
     * @param tag the tag to match, or {@link #ANY_TAG}
     * @return the object with its source and tag
     */
    public <T> ObjectMessage<T> receiveObject(Codec<T> codec, int from, int tag) {
        return messages().receiveObject(requireNonNull(codec, "codec"), from, tag);
    }

    /**
     * Waits for an object of any size, with tag 0.
     *
     * @param <T> the type of the objects
     * @param codec turns objects into bytes and back
     * @param from a rank of this team, {@link #ANY_SOURCE} or {@link #NO_RANK}
     * @return the object with its source and tag
     */
    public <T> ObjectMessage<T> receiveObject(Codec<T> codec, int from) {
        return receiveObject(codec, from, 0);
    }

    /**
     * Starts to receive an object of any size. It does not wait.
     *
     * @param <T> the type of the objects
     * @param codec turns objects into bytes and back
     * @param from a rank of this team, {@link #ANY_SOURCE} or {@link #NO_RANK}
     * @param tag the tag to match, or {@link #ANY_TAG}
     * @return the receive
     */
    public <T> ObjectRequest<T> startReceiveObject(Codec<T> codec, int from, int tag) {
        requireNonNull(codec, "codec");
        return new ObjectRequest<>(
                messages().startReceive(Memory.EMPTY, Envelope.OBJECT, Operation.ANY_SIZE, from, tag), codec);
    }

    /**
     * Starts to receive an object of any size, with tag 0.
     *
     * @param <T> the type of the objects
     * @param codec turns objects into bytes and back
     * @param from a rank of this team, {@link #ANY_SOURCE} or {@link #NO_RANK}
     * @return the receive
     */
    public <T> ObjectRequest<T> startReceiveObject(Codec<T> codec, int from) {
        return startReceiveObject(codec, from, 0);
    }

    /** Waits until every rank has called it. What a rank wrote to memory before is visible to all after. Collective. */
    public void barrier() {
        collectives().barrier(Collective.BARRIER);
    }

    /**
     * Starts {@link #barrier}. Collective; it does not wait.
     *
     * @return the collective
     */
    public Request startBarrier() {
        return collectives().startBarrier();
    }

    /**
     * Copies the root's elements to every rank. Collective.
     *
     * @param data read on the root, written on the others
     * @param root the same rank on all ranks
     */
    public void broadcast(Span data, int root) {
        collectives().broadcast(Collective.BROADCAST, data, root);
    }

    /**
     * Starts {@link #broadcast}. Collective; it does not wait.
     *
     * @param data read on the root, written on the others
     * @param root the same rank on all ranks
     * @return the collective
     */
    public Request startBroadcast(Span data, int root) {
        return collectives().startBroadcast(data, root);
    }

    /**
     * Combines the ranks' elements, one by one, on the root. Collective.
     *
     * @param in this rank's elements
     * @param out the result; unused and possibly null off the root
     * @param op the operator
     * @param root the same rank on all ranks
     */
    public void reduce(Span in, @Nullable Span out, Op op, int root) {
        collectives().reduce(in, out, op, root);
    }

    /**
     * Starts {@link #reduce}. Collective; it does not wait.
     *
     * @param in this rank's elements
     * @param out the result; unused and possibly null off the root
     * @param op the operator
     * @param root the same rank on all ranks
     * @return the collective
     */
    public Request startReduce(Span in, @Nullable Span out, Op op, int root) {
        return collectives().startReduce(in, out, op, root);
    }

    /**
     * Starts {@link #allReduce(Span, Span, Op)}. Collective; it does not wait.
     *
     * @param in this rank's elements
     * @param out the result, of the type and count of {@code in}
     * @param op the operator
     * @return the collective
     */
    public Request startAllReduce(Span in, Span out, Op op) {
        return collectives().startAllReduce(in, out, op);
    }

    /**
     * Combines the ranks' elements, one by one, on every rank. Collective.
     *
     * @param in this rank's elements
     * @param out the result, of the type and count of {@code in}
     * @param op the operator
     */
    public void allReduce(Span in, Span out, Op op) {
        collectives().reduceOnAll(Collective.ALL_REDUCE, in, out, op);
    }

    /**
     * Combines one value from each rank. Collective.
     *
     * @param value this rank's value
     * @param op the operator
     * @return the result, on every rank
     */
    public int allReduce(int value, Op op) {
        return scalars().allReduce(value, op);
    }

    /**
     * Combines one value from each rank. Collective.
     *
     * @param value this rank's value
     * @param op the operator
     * @return the result, on every rank
     */
    public long allReduce(long value, Op op) {
        return scalars().allReduce(value, op);
    }

    /**
     * Combines one value from each rank. Collective.
     *
     * @param value this rank's value
     * @param op the operator
     * @return the result, on every rank
     */
    public float allReduce(float value, Op op) {
        return scalars().allReduce(value, op);
    }

    /**
     * Combines one value from each rank. Collective.
     *
     * @param value this rank's value
     * @param op the operator
     * @return the result, on every rank
     */
    public double allReduce(double value, Op op) {
        return scalars().allReduce(value, op);
    }

    /**
     * Finds the least of the ranks' values, and its index. Collective.
     *
     * @param value this rank's value
     * @param index anything that identifies the value, such as {@link #rank}; among equal values the smallest wins
     * @return the winner, on every rank
     */
    public IndexedValue minLoc(double value, int index) {
        return scalars().locate(Collective.MIN_LOC, value, index, Op.MIN_LOC);
    }

    /**
     * Finds the greatest of the ranks' values, and its index. Collective.
     *
     * @param value this rank's value
     * @param index anything that identifies the value, such as {@link #rank}; among equal values the smallest wins
     * @return the winner, on every rank
     */
    public IndexedValue maxLoc(double value, int index) {
        return scalars().locate(Collective.MAX_LOC, value, index, Op.MAX_LOC);
    }

    /**
     * Adds up all ranks' elements and rounds once, so that the result does not depend on who holds which. Collective.
     *
     * @param values any number of {@link DataType#FLOAT} or {@link DataType#DOUBLE} elements
     * @return the sum, on every rank
     */
    public double exactSum(Span values) {
        ExactSum sum = new ExactSum();
        sum.add(values);
        return exactSum(sum);
    }

    /**
     * Adds up all ranks' accumulators and rounds once. Collective.
     *
     * @param sum this rank's accumulator, which is not changed
     * @return the sum, on every rank
     */
    public double exactSum(ExactSum sum) {
        return scalars().exactSum(sum);
    }

    /**
     * Combines the elements of ranks 0 to this one. Collective.
     *
     * @param in this rank's elements
     * @param out the result, of the type and count of {@code in}
     * @param op the operator
     */
    public void scan(Span in, Span out, Op op) {
        collectives().reduceOnAll(Collective.SCAN, in, out, op);
    }

    /**
     * Combines the elements of the ranks before this one, and leaves rank 0's {@code out} alone. Collective.
     *
     * @param in this rank's elements
     * @param out the result, of the type and count of {@code in}
     * @param op the operator
     */
    public void exclusiveScan(Span in, Span out, Op op) {
        collectives().reduceOnAll(Collective.EXCLUSIVE_SCAN, in, out, op);
    }

    /**
     * Passes elements round the ring of ranks. Collective.
     *
     * @param in this rank's elements
     * @param out what rank {@code rank() - distance} passed
     * @param distance how far; it may be negative
     */
    public void shift(Span in, Span out, int distance) {
        collectives().shift(in, out, distance);
    }

    /**
     * Joins the ranks' parts on the root. Collective.
     *
     * @param part this rank's part
     * @param whole the ranks' parts, joined in rank order; unused and possibly null off the root
     * @param root the same rank on all ranks
     */
    public void gather(Span part, @Nullable Span whole, int root) {
        Arguments.root(group, root);
        collectives().join(Collective.GATHER, part, whole, root, null);
    }

    /**
     * Joins the ranks' parts on the root. Collective.
     *
     * @param part this rank's part
     * @param whole the ranks' parts, joined in rank order; unused and possibly null off the root
     * @param root the same rank on all ranks
     * @param parts every rank's count, which saves exchanging them
     */
    public void gather(Span part, @Nullable Span whole, int root, Partition parts) {
        Arguments.root(group, root);
        collectives().join(Collective.GATHER, part, whole, root, requireNonNull(parts, "parts"));
    }

    /**
     * Deals the root's whole out to the ranks' parts. Collective.
     *
     * @param whole the ranks' parts, joined in rank order; unused and possibly null off the root
     * @param part this rank's part
     * @param root the same rank on all ranks
     */
    public void scatter(@Nullable Span whole, Span part, int root) {
        collectives().scatter(Collective.SCATTER, whole, part, root, null);
    }

    /**
     * Deals the root's whole out to the ranks' parts. Collective.
     *
     * @param whole the ranks' parts, joined in rank order; unused and possibly null off the root
     * @param part this rank's part
     * @param root the same rank on all ranks
     * @param parts every rank's count, which saves exchanging them
     */
    public void scatter(@Nullable Span whole, Span part, int root, Partition parts) {
        collectives().scatter(Collective.SCATTER, whole, part, root, requireNonNull(parts, "parts"));
    }

    /**
     * Joins the ranks' parts on every rank. Collective.
     *
     * @param part this rank's part
     * @param whole the ranks' parts, joined in rank order
     */
    public void allGather(Span part, Span whole) {
        collectives().join(Collective.ALL_GATHER, part, whole, NO_RANK, null);
    }

    /**
     * Joins the ranks' parts on every rank. Collective.
     *
     * @param part this rank's part
     * @param whole the ranks' parts, joined in rank order
     * @param parts every rank's count, which saves exchanging them
     */
    public void allGather(Span part, Span whole, Partition parts) {
        collectives().join(Collective.ALL_GATHER, part, whole, NO_RANK, requireNonNull(parts, "parts"));
    }

    /**
     * Joins parts of sizes that the ranks do not know, on every rank. Collective; it first exchanges the sizes.
     *
     * @param part this rank's part
     * @return every rank's part
     */
    public Parts allGather(Span part) {
        return collectives().allGather(Collective.ALL_GATHER_SIZES, Collective.ALL_GATHER, part);
    }

    /**
     * Combines the ranks' wholes, and gives each rank its part of the result. Collective.
     *
     * @param whole this rank's elements
     * @param part this rank's part of the result
     * @param op the operator
     */
    public void reduceScatter(Span whole, Span part, Op op) {
        collectives().reduceScatter(whole, part, op, null);
    }

    /**
     * Combines the ranks' wholes, and gives each rank its part of the result. Collective.
     *
     * @param whole this rank's elements
     * @param part this rank's part of the result
     * @param op the operator
     * @param parts every rank's count, which saves exchanging them
     */
    public void reduceScatter(Span whole, Span part, Op op, Partition parts) {
        collectives().reduceScatter(whole, part, op, requireNonNull(parts, "parts"));
    }

    /**
     * Sends block {@code r} of {@code in} to rank {@code r}, for equal blocks. Collective.
     *
     * @param in a block for each rank
     * @param out a block from each rank
     */
    public void allToAll(Span in, Span out) {
        collectives().allToAll(in, out);
    }

    /**
     * Sends block {@code r} of {@code in} to rank {@code r}, for blocks of any sizes. Collective; it first exchanges
     * the sizes.
     *
     * @param in a block for each rank
     * @param sent which elements go to which rank
     * @return a block from each rank
     */
    public Parts allToAll(Span in, Partition sent) {
        return collectives().allToAll(in, sent);
    }

    /**
     * Copies the root's object to every rank. Collective; it first broadcasts the size.
     *
     * @param <T> the type of the objects
     * @param value the object; unused and possibly null off the root
     * @param codec turns objects into bytes and back
     * @param root the same rank on all ranks
     * @return a copy, on the root too
     */
    public <T> T broadcastObject(@Nullable T value, Codec<T> codec, int root) {
        return objects().broadcast(value, codec, root);
    }

    /**
     * Copies each rank's object to the root. Collective; it first exchanges the sizes.
     *
     * @param <T> the type of the objects
     * @param value this rank's value
     * @param codec turns objects into bytes and back
     * @param root the same rank on all ranks
     * @return the objects in rank order, or off the root an empty list
     */
    public <T> List<T> gatherObjects(T value, Codec<T> codec, int root) {
        return objects().gather(value, codec, root);
    }

    /**
     * Copies each rank's object to every rank. Collective; it first exchanges the sizes.
     *
     * @param <T> the type of the objects
     * @param value this rank's value
     * @param codec turns objects into bytes and back
     * @return the objects in rank order
     */
    public <T> List<T> allGatherObjects(T value, Codec<T> codec) {
        return objects().allGather(value, codec);
    }

    /**
     * Copies one of the root's objects to each rank. Collective; it first broadcasts the sizes.
     *
     * @param <T> the type of the objects
     * @param values an object for each rank; unused and possibly null off the root
     * @param codec turns objects into bytes and back
     * @param root the same rank on all ranks
     * @return this rank's object
     */
    public <T> T scatterObjects(@Nullable List<? extends T> values, Codec<T> codec, int root) {
        return objects().scatter(values, codec, root);
    }

    /**
     * Divides this team. Collective.
     *
     * @param color which new team this rank joins
     * @param key its place in that team
     * @return the ranks that gave this colour, ordered by key and then by rank
     */
    public Team split(int color, int key) {
        return TeamSplits.split(run, group, collectives(), Collective.SPLIT, color, key);
    }

    /**
     * Makes a team of the same ranks whose traffic is separate, which is what a library should use. Collective.
     *
     * @return the new team
     */
    public Team duplicate() {
        return TeamSplits.split(run, group, collectives(), Collective.DUPLICATE, 0, 0);
    }

    /**
     * Divides this team by machine. Collective.
     *
     * @return the ranks on this machine, in their present order
     */
    public Team node() {
        return TeamSplits.split(run, group, collectives(), Collective.NODE, run.backend.node(), 0);
    }

    /**
     * Lays this team's ranks out in row-major order. Collective.
     *
     * @param shape the ranks along each axis, the same on all ranks; zeros are replaced by the most even extents that
     *     fit, largest first
     * @return a grid that wraps on no axis
     * @throws IllegalArgumentException if the extents cannot multiply to this team's size
     */
    public Grid grid(int... shape) {
        return Grid.of(this, shape);
    }

    /**
     * Makes memory that the ranks of this team read and write one-sidedly. Collective.
     *
     * @param type the type of the elements, the same on all ranks
     * @param count the number of elements in this rank's region; ranks may differ
     * @return a window of zeroed, 64-byte aligned regions, which lives until it is closed or the run ends
     * @throws IllegalStateException on all ranks, if the memory cannot be had on one
     */
    public Window window(DataType type, long count) {
        return WindowSetup.open(this, type, count);
    }

    /**
     * Gives up this team; requests that are under way go on. It is local, idempotent and never waits. Closing the team
     * of {@link Rondo#join} leaves the job, which is refused while another thread is inside a call.
     */
    @Override
    public void close() {
        if (closed) return;
        boolean idle = run.tryClose(() -> {
            closed = true;
            collectives.close();
            if (onClose != null) onClose.run();
        });
        if (!idle && onClose != null && !run.hasLeft()) throw run.refusal();
        // A call that is under way may need this team's flags, which are then left to the collector.
        closed = true;
    }

    @Override
    public String toString() {
        return "Team[rank " + rank() + " of " + size() + "]";
    }

    private void checkOpen() {
        if (closed) throw Arguments.closedTeam();
    }

    TeamMessages messages() {
        checkOpen();
        return messages;
    }

    TeamCollectives collectives() {
        checkOpen();
        return collectives;
    }

    /** Threads that race may make one each, which does no harm. */
    private TeamScalars scalars() {
        checkOpen();
        TeamScalars made = scalars;
        if (made == null) scalars = made = new TeamScalars(collectives);
        return made;
    }

    private TeamObjects objects() {
        return new TeamObjects(group, collectives());
    }
}
