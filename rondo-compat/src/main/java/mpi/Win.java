package mpi;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.rondo.DataType;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.bridge.Bridge;
import org.rondo.bridge.ByteWindow;

/**
 * Memory that the ranks of a communicator read and write one-sidedly, within epochs. Its size and the unit of its
 * displacements count elements of its buffer, and it ends where that does.
 *
 * <p>The ranks of one host reach a buffer from {@link MPI#newByteBuffer} or its kin directly, if that was made after
 * {@link MPI#Init} and while shared memory had room. Any other transfer is a message, which the owner serves even while it computes.
 *
 * <p>A transfer outside an epoch, or past the end of a window, is an error and moves nothing. Errors end the job until
 * {@link #setErrhandler} says otherwise. Threads may share it, but an epoch is the whole rank's.
 */
public final class Win extends EpochCalls implements Freeable {
    /** What Open MPI calls no window. */
    public static final int WIN_NULL = 0;

    /** Whether an allocated window may span hosts, or must lie on one. */
    public static final int FLAVOR_PRIVATE = 0, FLAVOR_SHARED = 1;

    /** The displacement of an empty buffer. */
    private static final long NOWHERE = -1;

    private final Attributes attributes = new Attributes();
    private final Opened opened;

    /** The displacement of each attached buffer. Changed only in a thread's {@link Turn}. */
    private final Map<Start, Long> attached = new HashMap<>();

    private volatile Info info;
    private volatile String name = "";

    /** Tells where a buffer starts, through whichever view of it. */
    private record Start(Object space, long address) {
        Start(Storage storage) {
            this(storage.space(), storage.address());
        }
    }

    /** The address, size and unit are in bytes. */
    private record Opened(ByteWindow window, long address, long size, int unit, boolean dynamic) {}

    /**
     * Makes a window of a buffer. Collective and blocking.
     *
     * @param base the buffer
     * @param size how many of its elements are in the window
     * @param dispUnit the elements in which other ranks count their displacements
     * @param info the hints
     * @param comm the ranks
     */
    public Win(@Nullable Buffer base, int size, int dispUnit, Info info, Comm comm) throws MPIException {
        this(info.copyOrEmpty(), open(comm, team -> open(team, Storage.of(base), size, dispUnit, false)));
    }

    /**
     * Allocates a window. It lies in {@code base} if that is large enough; else only transfers reach it. Collective and
     * blocking.
     *
     * @param size the elements in the window
     * @param dispUnit the elements in which other ranks count their displacements
     * @param info the hints
     * @param comm the ranks
     * @param base a buffer of such elements
     * @param flavor {@link #FLAVOR_PRIVATE} or {@link #FLAVOR_SHARED}
     */
    public Win(int size, int dispUnit, Info info, Comm comm, @Nullable Buffer base, int flavor) throws MPIException {
        this(info.copyOrEmpty(), open(comm, team -> {
            checkFlavor(team, flavor);
            return open(team, Storage.of(base), size, dispUnit, true);
        }));
    }

    /**
     * Makes a dynamic window, which is empty until buffers are {@linkplain #attach attached}. Collective and blocking.
     *
     * @param info the hints
     * @param comm the ranks
     */
    public Win(Info info, Comm comm) throws MPIException {
        this(info.copyOrEmpty(), open(comm, team -> new Opened(ByteWindow.dynamic(team), 0, 0, 1, true)));
    }

    private Win(Info hints, Opened opened) {
        super(opened.window, opened.unit, opened.dynamic);
        this.opened = opened;
        this.info = hints;
    }

    private static Opened open(Comm comm, Function<Team, Opened> opening) {
        return comm.call(() -> {
            if (comm.isInter()) throw Intercomm.refuse("A window");
            return opening.apply(comm.team());
        });
    }

    private static Opened open(Team team, Storage storage, int size, int dispUnit, boolean mayAllocate) {
        long unit = (long) dispUnit * storage.base().width;
        if (unit <= 0 || unit > Integer.MAX_VALUE)
            throw new MPIException(MPI.ERR_DISP, "The unit of a window's displacements cannot be " + dispUnit);
        Span own = elementsOf(storage, size);
        long bytes = (long) size * storage.base().width;
        boolean allocated = mayAllocate && own.byteSize() < bytes;
        ByteWindow window = allocated ? ByteWindow.allocate(team, bytes) : ByteWindow.over(team, own);
        MemorySegment memory = (allocated ? window.local() : own).segment();
        return new Opened(window, memory.isNative() ? memory.address() : 0, bytes, (int) unit, false);
    }

    /** Programs often give a size in bytes, which does no harm while they stay within the buffer. */
    private static Span elementsOf(Storage storage, int size) {
        if (size < 0) throw new MPIException(MPI.ERR_SIZE, "The size of a window is negative: " + size);
        storage.checkWritable();
        Span all = Span.of(requireNonNull(storage.segment()), DataType.BYTE);
        return all.slice(0, Math.min(all.count(), (long) size * storage.base().width));
    }

    private static void checkFlavor(Team team, int flavor) {
        if (flavor == FLAVOR_PRIVATE) return;
        if (flavor != FLAVOR_SHARED)
            throw new MPIException(MPI.ERR_ARG, "The flavor must be FLAVOR_PRIVATE or FLAVOR_SHARED, not " + flavor);
        if (!Bridge.isOnOneHost(team)) {
            throw new MPIException(
                    MPI.ERR_COMM,
                    "A shared window needs ranks of one host. splitType(Comm.TYPE_SHARED, ...) finds them.");
        }
    }

    /**
     * Adds a buffer to this rank's dynamic window. Java has no addresses, so its displacement, in bytes, is where the last
     * attached buffer ends, or 0 if there is none.
     *
     * @param base the buffer
     * @param size how many of its elements are in the window
     */
    public void attach(Buffer base, int size) throws MPIException {
        run(() -> {
            if (!opened.dynamic) throw new MPIException(MPI.ERR_WIN, "Only a dynamic window takes further buffers");
            Storage storage = Storage.of(base);
            Span piece = elementsOf(storage, size);
            if (attached.containsKey(new Start(storage)))
                throw new MPIException(MPI.ERR_BASE, "The buffer is attached already");
            attached.put(new Start(storage), piece.count() == 0 ? NOWHERE : window.attach(piece));
        });
    }

    /**
     * Takes an attached buffer out of the window. The others keep their displacements.
     *
     * @param base the buffer
     */
    public void detach(Buffer base) throws MPIException {
        run(() -> {
            Long offset = attached.remove(new Start(Storage.of(base)));
            if (offset == null) throw new MPIException(MPI.ERR_BASE, "The buffer is not attached to the window");
            window.detach(offset);
        });
    }

    /** Gives up this window. Its buffer stays the program's. Collective and blocking. */
    @Override
    public void free() throws MPIException {
        run(() -> {
            epochs.checkNone("free");
            try (var _ = Bridge.enter(window.team(), "Win.free")) {
                window.team().barrier();
            }
            window.close();
            freed = true;
        });
    }

    /** {@return the ranks, as a group} */
    public Group getGroup() throws MPIException {
        return call(() -> new Group(Bridge.members(window.team())));
    }

    /**
     * Chooses what this window does about errors.
     *
     * @param errhandler the handler
     */
    public void setErrhandler(Errhandler errhandler) throws MPIException {
        run(() -> handler = Errhandler.checked(errhandler));
    }

    /** {@return the error handler} */
    public Errhandler getErrhandler() throws MPIException {
        return handler;
    }

    /**
     * Gives an error to the handler: it ends the job, unless that is {@link MPI#ERRORS_RETURN}.
     *
     * @param errorCode the code
     */
    public void callErrhandler(int errorCode) throws MPIException {
        handler.call(window.team(), errorCode);
    }

    /**
     * Names this window.
     *
     * @param name the name
     */
    public void setName(String name) throws MPIException {
        this.name = name;
    }

    /** {@return this window's name, which is empty for a new one} */
    public String getName() throws MPIException {
        return name;
    }

    /**
     * Keeps a copy of some hints, which have no effect.
     *
     * @param info the hints
     */
    public void setInfo(Info info) throws MPIException {
        this.info = info.copyOrEmpty();
    }

    /** {@return a copy of the hints} */
    public Info getInfo() throws MPIException {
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
     * Attaches a value to this window.
     *
     * @param keyval the key
     * @param value the value
     */
    public void setAttr(int keyval, Object value) throws MPIException {
        run(() -> attributes.set(keyval, value));
    }

    /**
     * {@return an attached value or null} {@link MPI#WIN_SIZE} and {@link MPI#WIN_DISP_UNIT} give bytes as an
     * {@code Integer}, and {@link MPI#WIN_BASE} an address as a {@code Long}.
     *
     * @param keyval the key
     */
    public @Nullable Object getAttr(int keyval) throws MPIException {
        return this.<@Nullable Object>call(() -> switch (keyval) {
            case MPI.WIN_BASE -> (Object) opened.address;
            case MPI.WIN_SIZE -> opened.size > Integer.MAX_VALUE ? MPI.UNDEFINED : (int) opened.size;
            case MPI.WIN_DISP_UNIT -> opened.unit;
            default -> attributes.get(keyval);
        });
    }

    /**
     * Detaches a value.
     *
     * @param keyval the key
     */
    public void deleteAttr(int keyval) throws MPIException {
        run(() -> attributes.delete(keyval));
    }
}
