package mpi;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The neighbourhood collectives of a communicator, as messages on a team of their own. */
final class Neighbors {
    /**
     * @param ranks the neighbours, in the order of their blocks
     * @param paired whether they come in opposite pairs, as on a grid, where both may be the same rank
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    record Links(int[] ranks, boolean paired) {}

    private final Comm comm;
    private @Nullable Messages messages;

    Neighbors(Comm comm) {
        this.comm = comm;
    }

    Blocks blocks(@Nullable Object buffer, int count, Datatype type) {
        return Blocks.even(comm.links().ranks().length, buffer, 0, count, type);
    }

    Blocks blocks(@Nullable Object buffer, int[] counts, int[] displs, Datatype type) {
        return Blocks.varying(comm.links().ranks().length, buffer, 0, counts, displs, type);
    }

    void exchange(IntFunction<Region> sent, IntFunction<Region> received) {
        Links links = comm.links();
        int[] ranks = links.ranks();
        if (messages == null) messages = new Messages(comm.team().duplicate());
        Request[] sends = new Request[ranks.length];
        for (int i = 0; i < ranks.length; i++) {
            int tag = links.paired() ? i : 0;
            sends[i] = new Request(messages.startSend(sent.apply(i), ranks[i], tag, Messages.Mode.STANDARD));
        }
        // What the lower neighbour sends upwards comes from below.
        for (int i = 0; i < ranks.length; i++)
            messages.receive(received.apply(i), ranks[i], links.paired() ? i ^ 1 : 0);
        Request.waitAll(sends);
    }

    void close() {
        if (messages != null) messages.close();
    }
}
