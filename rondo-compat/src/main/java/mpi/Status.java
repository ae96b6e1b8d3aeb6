package mpi;

import org.rondo.Team;

/** What a message was. A plain value that the caller owns, with no guard against other threads. */
public final class Status implements Freeable {
    /** The rank that sent it. */
    public int source = MPI.ANY_SOURCE;

    /** Its tag. */
    public int tag = MPI.ANY_TAG;

    /** The place of its request in an array of them, or {@link MPI#UNDEFINED}. */
    public int index = MPI.UNDEFINED;

    /** The items that were received; after a probe, the message's elements. */
    public int count;

    /** The array elements that were received. */
    public int numEls;

    /** Its length in bytes. */
    public int countInBytes;

    private long bytes;
    private boolean cancelled;

    /** Makes the empty status. */
    public Status() {}

    Status(org.rondo.Status message) {
        cancelled = message.isCancelled();
        if (cancelled) return;
        source = message.source() == Team.NO_RANK ? MPI.PROC_NULL : message.source();
        tag = message.tag() == Team.ANY_TAG ? MPI.ANY_TAG : message.tag();
        bytes = message.count() * message.type().byteSize();
        count = numEls = narrow(message.count());
        countInBytes = narrow(bytes);
    }

    Status(org.rondo.Status message, Datatype received) {
        this(message);
        if (!message.type().equals(received.element)) countAs(received);
    }

    static Status ofObjects(int source, int tag, int bytes, Datatype received) {
        Status status = new Status();
        status.source = source;
        status.tag = tag;
        status.bytes = status.countInBytes = bytes;
        status.countAs(received);
        return status;
    }

    private void countAs(Datatype received) {
        count = countOf(received);
        numEls = narrow(received.map.entriesIn(lengthAs(received)));
    }

    long bytes() {
        return bytes;
    }

    private static int narrow(long number) {
        return number > Integer.MAX_VALUE ? MPI.UNDEFINED : (int) number;
    }

    private long lengthAs(Datatype type) {
        return type.base == Base.OBJECT ? Serialized.count(bytes) : bytes;
    }

    private int countOf(Datatype type) {
        long size = type.map.size();
        if (size == 0) return 0;
        return lengthAs(type) % size == 0 ? narrow(lengthAs(type) / size) : MPI.UNDEFINED;
    }

    /**
     * {@return the items in the message, or {@link MPI#UNDEFINED} if it ends inside one}
     *
     * @param type the type of the items
     */
    public int getCount(Datatype type) throws MPIException {
        return countOf(Datatype.checked(type));
    }

    /**
     * {@return the basic elements in the message}
     *
     * @param type the type of the items
     */
    public int getElements(Datatype type) throws MPIException {
        return narrow(getElementsX(type).getCount());
    }

    /**
     * {@return the basic elements in the message, however many}
     *
     * @param type the type of the items
     */
    public Count getElementsX(Datatype type) throws MPIException {
        return new Count(Datatype.checked(type).map.entriesIn(lengthAs(type)));
    }

    /**
     * {@return the count} Makes this the status of a message of so many basic elements.
     *
     * @param type the type of the items
     * @param elements the number of elements
     */
    public int setElements(Datatype type, int elements) throws MPIException {
        setElementsX(type, new Count(elements));
        return elements;
    }

    /**
     * {@return the count} Makes this the status of a message of so many basic elements.
     *
     * @param type the type of the items
     * @param elements the number of elements
     */
    public Count setElementsX(Datatype type, Count elements) throws MPIException {
        if (elements.getCount() < 0) throw new MPIException(MPI.ERR_COUNT, "The count is negative");
        bytes = Datatype.checked(type).map.bytesOf(elements.getCount());
        countInBytes = narrow(bytes);
        countAs(type);
        return elements;
    }

    /** {@return whether the request was cancelled} */
    public boolean isCancelled() throws MPIException {
        return cancelled;
    }

    /**
     * Sets what {@link #isCancelled} gives.
     *
     * @param flag the new answer
     */
    public void setCancelled(boolean flag) throws MPIException {
        cancelled = flag;
    }

    /** {@return the rank that sent the message} */
    public int getSource() {
        return source;
    }

    /** {@return the message's tag} */
    public int getTag() {
        return tag;
    }

    /** {@return {@link MPI#SUCCESS}, since a call that fails throws} */
    public int getError() {
        return MPI.SUCCESS;
    }

    /** {@return the place of the request in an array of them, or {@link MPI#UNDEFINED}} */
    public int getIndex() {
        return index;
    }

    /**
     * {@return the items in the message, or {@link MPI#UNDEFINED} if it ends inside one}
     *
     * @param type the type of the items
     */
    public int Get_count(Datatype type) throws MPIException {
        return getCount(type);
    }

    /**
     * {@return the basic elements in the message}
     *
     * @param type the type of the items
     */
    public int Get_elements(Datatype type) throws MPIException {
        return getElements(type);
    }

    /** {@return whether the request was cancelled} */
    public boolean Test_cancelled() throws MPIException {
        return cancelled;
    }

    /** Does nothing. */
    @Override
    public void free() {}

    @Override
    public String toString() {
        return "Status[source " + source + ", tag " + tag + ", " + bytes + " bytes]";
    }
}
