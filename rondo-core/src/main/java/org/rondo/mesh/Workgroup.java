package org.rondo.mesh;

import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.rondo.DataType;
import org.rondo.RankFailedException;
import org.rondo.RondoException;
import org.rondo.Span;
import org.rondo.TimeLimitException;

/**
 * A mesh of cores with small memories, which a host loads, fills, starts and reads. Cores are threads of the host's JVM,
 * so a workgroup needs no launcher. Several of the host's threads may use it at once.
 *
 * {@snippet :
 * try (Workgroup group = Workgroup.open(2, 2, 32 * 1024)) {
 *     group.writeAll(Span.of(new int[][] {{1, 2}, {3, 4}}), 0x2000);
 *     group.load(core -> core.local(0x2000, DataType.INT, 4).setInt(0, core.row()));
 *     group.start();
 *     group.await();
 *     int[][] result = new int[2][2];
 *     group.read(Span.of(result), 1, 0, 0x2000);
 * }
 * }
 *
 * <p>Addresses are in bytes. A core or an address that does not exist throws {@link IndexOutOfBoundsException}, before
 * anything is written. The cores <em>run</em> from {@link #start} until {@link #await} ends; the host may read and write
 * their memory meanwhile. After {@link #close}, a call throws {@link IllegalStateException}.
 */
public final class Workgroup implements AutoCloseable {
    private static final int MAX_CORES = 1024;

    /** More than any machine has, and little enough that sizes cannot overflow. */
    private static final long MAX_BYTES_PER_CORE = 1L << 50;

    private final MeshMemory memory;
    private final @Nullable CoreProgram[] programs;
    private @Nullable Launch running;
    private @Nullable Launch previous;
    private boolean awaited;
    private volatile boolean closed;

    private Workgroup(int rows, int columns, long bytesPerCore) {
        this.memory = new MeshMemory(rows, columns, bytesPerCore);
        this.programs = new CoreProgram[rows * columns];
    }

    /**
     * {@return a workgroup with zeroed memory and no programs}
     *
     * @param rows at least 1
     * @param columns at least 1, for at most 1,024 cores in all
     * @param bytesPerCore the size of each core's memory
     * @throws IllegalStateException if the memory cannot be had
     */
    public static Workgroup open(int rows, int columns, long bytesPerCore) {
        if (rows < 1 || columns < 1 || (long) rows * columns > MAX_CORES) {
            throw new IllegalArgumentException(
                    "A workgroup has 1 to " + MAX_CORES + " cores, not " + rows + " x " + columns);
        }
        if (bytesPerCore < 0 || bytesPerCore > MAX_BYTES_PER_CORE) {
            throw new IllegalArgumentException("A core cannot have " + bytesPerCore + " bytes of memory");
        }
        return new Workgroup(rows, columns, bytesPerCore);
    }

    /** {@return the number of rows} */
    public int rows() {
        return memory.rows;
    }

    /** {@return the number of columns} */
    public int columns() {
        return memory.columns;
    }

    /** {@return the size of each core's memory} */
    public long bytesPerCore() {
        return memory.capacity;
    }

    /**
     * Gives all cores a program, and keeps what their memory holds.
     *
     * @param program what they run from the next {@link #start} on
     * @throws IllegalStateException if the cores run
     */
    public void load(CoreProgram program) {
        load(program, 0, 0, rows(), columns());
    }

    /**
     * Gives a rectangle of cores a program, and keeps what their memory holds.
     *
     * @param program what they run from the next {@link #start} on
     * @param row the rectangle's first row
     * @param column its first column
     * @param rows its number of rows
     * @param columns its number of columns
     * @throws IllegalStateException if the cores run
     */
    public synchronized void load(CoreProgram program, int row, int column, int rows, int columns) {
        Objects.requireNonNull(program, "program");
        checkIdle("load");
        int first = memory.rankOf(row, column);
        if (rows < 1 || columns < 1) {
            throw new IllegalArgumentException("A rectangle of " + rows + " x " + columns + " has no cores");
        }
        if (rows > rows() - row || columns > columns() - column) {
            throw new IndexOutOfBoundsException("A rectangle of " + rows + " x " + columns + " from "
                    + memory.nameOf(first) + " does not fit " + this);
        }
        for (int i = 0; i < rows; i++, first += columns()) Arrays.fill(programs, first, first + columns, program);
    }

    /**
     * Writes to one core's memory.
     *
     * @param data the elements, of any type and shape
     * @param row the core's row
     * @param column the core's column
     * @param address the first byte
     */
    public void write(Span data, int row, int column, long address) {
        memory().write(data, memory.rankOf(row, column), address);
    }

    /**
     * Writes the same elements to every core's memory.
     *
     * @param data the elements, of any type and shape
     * @param address the first byte
     */
    public void writeAll(Span data, long address) {
        for (int rank = 0; rank < programs.length; rank++) memory().write(data, rank, address);
    }

    /**
     * Reads from one core's memory.
     *
     * @param into where the elements go
     * @param row the core's row
     * @param column the core's column
     * @param address the first byte
     */
    public void read(Span into, int row, int column, long address) {
        memory().read(into, memory.rankOf(row, column), address);
    }

    /**
     * Reads from every core's memory.
     *
     * @param into an equal part for each core, row by row
     * @param address the first byte
     */
    public void readAll(Span into, long address) {
        checkOpen();
        if (into.count() % programs.length != 0) {
            throw new IllegalArgumentException(
                    "readAll needs an equal part for each of " + programs.length + " cores, but 'into' is " + into);
        }
        long part = into.count() / programs.length;
        for (int rank = 0; rank < programs.length; rank++) memory.read(into.slice(rank * part, part), rank, address);
    }

    /**
     * Allocates memory that the host and all cores share, and that cores find with {@link Core#region}.
     *
     * @param name one that no other region has
     * @param type the type of the elements
     * @param count the number of elements
     * @return a zeroed span, which lives until it is freed or the workgroup is closed
     * @throws IllegalStateException if the cores run, or the memory cannot be had
     */
    public synchronized Span allocate(String name, DataType type, long count) {
        checkIdle("allocate");
        return memory.allocate(name, type, count);
    }

    /**
     * {@return an allocated region}
     *
     * @param name as given to {@link #allocate}
     * @throws IllegalArgumentException if there is none of that name
     */
    public Span region(String name) {
        return memory().region(name);
    }

    /**
     * Frees a region. Using it then throws {@link IllegalStateException}.
     *
     * @param name as given to {@link #allocate}
     * @throws IllegalStateException if the cores run
     */
    public synchronized void free(String name) {
        checkIdle("free");
        memory.free(name);
    }

    /**
     * Starts all cores together, and does not wait. A core without a program finishes at once.
     *
     * @throws IllegalStateException if no core has a program, the cores run, or one that was stopped still does
     */
    public synchronized void start() {
        checkIdle("start");
        if (Arrays.stream(programs).allMatch(Objects::isNull)) {
            throw new IllegalStateException("No core has a program. Call load before start.");
        }
        if (previous != null) previous.checkStopped();
        Launch launch = new Launch(memory, programs);
        launch.start();
        running = launch;
    }

    /** {@return whether the cores were started and have not all ended} It does not wait, nor replace {@link #await}. */
    public synchronized boolean isBusy() {
        checkOpen();
        return running != null && !running.isOver();
    }

    /**
     * Waits until all cores have ended. Whatever the outcome, they can then be loaded and started again.
     *
     * @throws RankFailedException if a core threw; that is its cause
     * @throws RondoException if the cores deadlock or disagree, or the host is interrupted, which stops them
     * @throws IllegalStateException if the cores were not started, or another thread awaits them
     */
    public void await() {
        awaitRun(null);
    }

    /**
     * Waits as {@link #await()} does, but only for so long.
     *
     * @param limit a positive time, counted from this call
     * @throws TimeLimitException past the limit; it says where each core was, and they are stopped
     */
    public void await(Duration limit) {
        if (!limit.isPositive()) throw new IllegalArgumentException("The timeout must be positive, not " + limit);
        awaitRun(limit);
    }

    private void awaitRun(@Nullable Duration limit) {
        Launch launch = beginAwait();
        try {
            launch.await(limit);
        } finally {
            endAwait(launch);
        }
    }

    private synchronized Launch beginAwait() {
        checkOpen();
        if (running == null) throw new IllegalStateException("The cores are not running. Call start before await.");
        if (awaited) throw new IllegalStateException("Another thread awaits the cores already");
        awaited = true;
        return running;
    }

    private synchronized void endAwait(Launch launch) {
        awaited = false;
        running = null;
        previous = launch;
    }

    /**
     * Stops any cores that run, waiting for at most a second, and frees all memory. It is idempotent.
     *
     * @throws RondoException if the cores had failed, and were never awaited
     */
    @Override
    public synchronized void close() {
        if (closed) return;
        closed = true;
        try {
            if (running != null && !running.stop() && !awaited) running.rethrow();
        } finally {
            memory.close();
        }
    }

    @Override
    public String toString() {
        return "Workgroup[" + rows() + " x " + columns() + "]";
    }

    private MeshMemory memory() {
        checkOpen();
        return memory;
    }

    private void checkOpen() {
        if (closed) throw new IllegalStateException("The workgroup is closed");
    }

    private void checkIdle(String call) {
        checkOpen();
        if (running != null) throw new IllegalStateException("The cores were started. Call await before " + call + ".");
    }
}
