package mpi;

import org.jspecify.annotations.Nullable;
import org.rondo.Team;
import org.rondo.bridge.Bridge;

/**
 * A group of ranks with messages and collectives of its own.
 *
 * <p>Until a handler is set, an error in a call of Open MPI's dialect ends the job, and one in a call of MPJ Express's
 * throws {@link MPIException}.
 *
 * <p>Threads may share it, but it has one collective at a time: a second throws {@link IllegalStateException}.
 */
public abstract sealed class Comm extends NeighborCalls implements Freeable, Cloneable permits SpawnCalls, Intercomm {
    /** Asks {@link Intracomm#splitType} for the ranks of one machine. */
    public static final int TYPE_SHARED = 0;

    /** The ranks, as MPJ Express shows them. {@link #Group()} gives a group that is safe to free. */
    public Group group = new Group(new int[0]);

    private final Attributes attributes = new Attributes();
    private volatile Info info = new Info();
    private volatile @Nullable Request creation;

    Comm() {}

    @Override
    final void bind(Peers bound, String boundName) {
        super.bind(bound, boundName);
        group = new Group(Bridge.members(bound.local()));
    }

    /** Makes a new communicator of a team. It inherits this one's error handler. */
    final <C extends Comm> C adopt(C child, @Nullable Team team) {
        return team == null ? child : adopt(child, Peers.within(team));
    }

    final <C extends Comm> C adopt(C child, Peers peers) {
        child.bind(peers, "");
        child.handleWith(handler());
        return child;
    }

    final <C extends Comm> C duplicateInto(C blank) {
        Comm copy = adopt(blank, Turn.call(() -> peers().duplicate()));
        copy.attributes.copyFrom(attributes);
        copy.info = info.dup();
        return blank;
    }

    /** {@return a new communicator with the same ranks, topology and attributes} Collective and blocking. */
    public abstract Comm dup() throws MPIException;

    /** {@return what {@link #dup} gives, with a {@linkplain #getRequest request}} Collective, and blocking too. */
    public Comm iDup() throws MPIException {
        Comm copy = dup();
        copy.creation = Request.complete();
        return copy;
    }

    /** {@return the request of the {@link #iDup} that made this communicator, or null} It is complete. */
    public final @Nullable Request getRequest() {
        return creation;
    }

    /** {@return what {@link #dup} gives} Collective and blocking. */
    @Override
    public abstract Comm clone();

    /**
     * {@return a duplicate that has other hints} Collective and blocking.
     *
     * @param info the hints
     */
    public Comm dupWithInfo(Info info) throws MPIException {
        Info hints = info.copyOrEmpty();
        Comm copy = dup();
        copy.info = hints;
        return copy;
    }

    /** {@return the number of ranks} */
    public final int getSize() throws MPIException {
        return peers().local().size();
    }

    /** {@return this process's rank} */
    public final int getRank() throws MPIException {
        return peers().local().rank();
    }

    /** {@return the ranks, as a group} */
    public final Group getGroup() throws MPIException {
        return new Group(Bridge.members(peers().local()));
    }

    /**
     * {@return {@link MPI#IDENT}, {@link MPI#CONGRUENT}, {@link MPI#SIMILAR} or {@link MPI#UNEQUAL}}
     *
     * @param comm1 one communicator
     * @param comm2 another
     */
    public static int compare(Comm comm1, Comm comm2) throws MPIException {
        // The results are numbered from the most alike to the least.
        int groups = Math.max(
                Group.compare(comm1.getGroup(), comm2.getGroup()),
                Group.compare(
                        new Group(comm1.peers().members()),
                        new Group(comm2.peers().members())));
        return groups == MPI.IDENT && !comm1.equals(comm2) ? MPI.CONGRUENT : groups;
    }

    /** Makes this communicator null. Its pending messages go on. */
    @Override
    public final void free() throws MPIException {
        run(() -> {
            if (equals(MPI.COMM_WORLD) || equals(MPI.COMM_SELF)) {
                throw new MPIException(MPI.ERR_COMM, "MPI.COMM_WORLD and MPI.COMM_SELF cannot be freed");
            }
            unbind();
        });
    }

    /** As {@link #free}. */
    public final void disconnect() throws MPIException {
        free();
    }

    /** {@return whether this communicator was freed, or has not this process as a member} */
    public final boolean isNull() {
        return !isBound();
    }

    /** {@return whether this is an {@link Intercomm}} */
    public final boolean isInter() throws MPIException {
        return this instanceof Intercomm;
    }

    /**
     * {@return an inter-communicator of a group and another that makes the same call} This is the communicator in which the
     * two leaders find each other, and matters only on them. Collective and blocking, among both groups.
     *
     * @param localComm this rank's group, whose error handler the result inherits
     * @param localLeader the rank of its leader there
     * @param remoteLeader the rank of the other group's leader here
     * @param tag the same number on both leaders
     */
    public final Intercomm createIntercomm(Comm localComm, int localLeader, int remoteLeader, int tag)
            throws MPIException {
        return localComm.call(() ->
                localComm.adopt(new Intercomm(), Intercomm.meet(this, localComm, localLeader, remoteLeader, tag)));
    }

    /** {@return {@link MPI#CART}, {@link MPI#GRAPH}, {@link MPI#DIST_GRAPH} or {@link MPI#UNDEFINED}} */
    public int getTopology() throws MPIException {
        return MPI.UNDEFINED;
    }

    /**
     * Ends the whole job, with an exit status. It does not return.
     *
     * @param errorCode the code
     */
    public final void abort(int errorCode) throws MPIException {
        Session.abort(errorCode);
    }

    /**
     * Chooses what this communicator, and those later made from it, do about errors.
     *
     * @param errhandler the handler
     */
    public final void setErrhandler(Errhandler errhandler) throws MPIException {
        handleWith(errhandler);
    }

    /** {@return the error handler} */
    public final Errhandler getErrhandler() throws MPIException {
        Errhandler chosen = handler();
        return chosen == null ? MPI.ERRORS_ARE_FATAL : chosen;
    }

    /**
     * Gives an error to the handler: it ends the job, unless that is {@link MPI#ERRORS_RETURN}.
     *
     * @param errorCode the code
     */
    public final void callErrhandler(int errorCode) throws MPIException {
        getErrhandler().call(team(), errorCode);
    }

    /**
     * Names this communicator.
     *
     * @param name the name
     */
    public final void setName(String name) throws MPIException {
        this.name = name;
    }

    /** {@return this communicator's name, which is empty for a new one} */
    public final String getName() throws MPIException {
        return name;
    }

    /**
     * Keeps a copy of some hints, which have no effect.
     *
     * @param info the hints
     */
    public final void setInfo(Info info) throws MPIException {
        this.info = info.copyOrEmpty();
    }

    /** {@return a copy of the hints} */
    public final Info getInfo() throws MPIException {
        return info.dup();
    }

    /** {@return a new key for attributes} */
    public static int createKeyval() throws MPIException {
        return Attributes.createKey();
    }

    /**
     * Gives up a key.
     *
     * @param keyval the key
     */
    public static void freeKeyval(int keyval) throws MPIException {
        Attributes.freeKey(keyval);
    }

    /**
     * Attaches a value to this communicator.
     *
     * @param keyval the key
     * @param value the value
     */
    public final void setAttr(int keyval, Object value) throws MPIException {
        runLocally(() -> attributes.set(keyval, value));
    }

    /**
     * {@return an attached value or null; for a predefined key such as {@link MPI#TAG_UB}, an {@code Integer}}
     *
     * @param keyval the key
     */
    public final @Nullable Object getAttr(int keyval) throws MPIException {
        return switch (keyval) {
            case MPI.TAG_UB -> Integer.MAX_VALUE;
            case MPI.HOST -> MPI.PROC_NULL;
            case MPI.IO -> MPI.ANY_SOURCE;
            case MPI.WTIME_IS_GLOBAL, MPI.APPNUM -> 0;
            case MPI.LASTUSEDCODE -> ErrorCodes.last();
            case MPI.UNIVERSE_SIZE -> Session.world().size();
            default -> this.<@Nullable Object>callLocally(() -> attributes.get(keyval));
        };
    }

    /**
     * Detaches a value.
     *
     * @param keyval the key
     */
    public final void deleteAttr(int keyval) throws MPIException {
        runLocally(() -> attributes.delete(keyval));
    }

    /**
     * Combines the items of one buffer into another, on this rank alone.
     *
     * @param inBuf the left operands
     * @param inOutBuf the right operands, then the results
     * @param count the number of items
     * @param type the type of the items
     * @param op the operator
     */
    public static void reduceLocal(@Nullable Object inBuf, @Nullable Object inOutBuf, int count, Datatype type, Op op)
            throws MPIException {
        Reductions.reduceLocal(Region.of(inBuf, count, type), Region.of(inOutBuf, count, type), op);
    }

    /** {@return the number of ranks, even after {@code Finalize}} */
    public final int Size() throws MPIException {
        return lastPeers().local().size();
    }

    /** {@return this process's rank, even after {@code Finalize}} */
    public final int Rank() throws MPIException {
        return lastPeers().local().rank();
    }

    /** {@return the ranks, as a group} */
    public final Group Group() throws MPIException {
        return getGroup();
    }

    /**
     * {@return what {@link #compare} gives}
     *
     * @param comm1 one communicator
     * @param comm2 another
     */
    public static int Compare(Comm comm1, Comm comm2) throws MPIException {
        return compare(comm1, comm2);
    }

    /** As {@link #free}. */
    public final void Free() throws MPIException {
        free();
    }

    /** {@return what {@link #isNull} gives} */
    public final boolean Is_null() {
        return isNull();
    }

    /** {@return whether this is an {@link Intercomm}} */
    public final boolean Test_inter() throws MPIException {
        return isInter();
    }

    /**
     * {@return what {@link #createIntercomm} gives} Collective and blocking, among both groups.
     *
     * @param localComm this rank's group
     * @param localLeader the rank of its leader there
     * @param remoteLeader the rank of the other group's leader here
     * @param tag the same number on both leaders
     */
    public final Intercomm Create_intercomm(Comm localComm, int localLeader, int remoteLeader, int tag)
            throws MPIException {
        return createIntercomm(localComm, localLeader, remoteLeader, tag);
    }

    /** {@return what {@link #getTopology} gives} */
    public final int Topo_test() throws MPIException {
        return getTopology();
    }

    /**
     * As {@link #abort}.
     *
     * @param errorCode the code
     */
    public final void Abort(int errorCode) throws MPIException {
        abort(errorCode);
    }

    /**
     * As {@link #setErrhandler}.
     *
     * @param errhandler the handler
     */
    public final void Errhandler_set(Errhandler errhandler) throws MPIException {
        setErrhandler(errhandler);
    }

    /** {@return the error handler} */
    public final Errhandler Errorhandler_get() throws MPIException {
        return getErrhandler();
    }

    /**
     * {@return the value of a predefined key such as {@link MPI#TAG_UB}}
     *
     * @param keyval the key
     */
    public final @Nullable Integer Attr_get(int keyval) throws MPIException {
        return (Integer) getAttr(keyval);
    }

    /**
     * As {@link #deleteAttr}.
     *
     * @param keyval the key
     */
    public final void Attr_delete(int keyval) throws MPIException {
        deleteAttr(keyval);
    }
}
