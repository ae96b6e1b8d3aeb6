package org.rondo.mesh;

import org.rondo.DataType;
import org.rondo.Grid;
import org.rondo.Span;
import org.rondo.Team;

/**
 * One core of a {@link Workgroup}, during one run. Reads and writes are plain copies that never wait. A barrier or a
 * message of the {@link #team} orders them between cores, and so does polling a flag with {@link #read}.
 *
 * <p>A core or an address that does not exist throws {@link IndexOutOfBoundsException}, before anything is written.
 * Once the run has ended, or another core has failed, reaching memory through it throws {@link IllegalStateException}.
 *
 * <p>Any thread may use it, but its team refuses a second one, as every {@link Team} does.
 */
public final class Core {
    private final MeshMemory memory;
    private final Launch launch;
    private final Grid grid;
    private final int rank;

    Core(MeshMemory memory, Launch launch, Grid grid) {
        this.memory = memory;
        this.launch = launch;
        this.grid = grid;
        this.rank = grid.team().rank();
    }

    /** {@return this core's row, from 0} */
    public int row() {
        return grid.coordinate(0);
    }

    /** {@return this core's column, from 0} */
    public int column() {
        return grid.coordinate(1);
    }

    /** {@return all the workgroup's cores, ranked row by row} */
    public Team team() {
        return grid.team();
    }

    /** {@return the workgroup's mesh, whose axis 0 counts rows and axis 1 columns} Its team is {@link #team}. */
    public Grid grid() {
        return grid;
    }

    /** {@return the size of each core's memory} */
    public long bytesPerCore() {
        return memory.capacity;
    }

    /**
     * {@return a view of this core's own memory}
     *
     * @param address the first byte
     * @param type the type of the elements
     * @param count the number of elements
     */
    public Span local(long address, DataType type, long count) {
        return reach().view("A span", rank, address, type, count);
    }

    /**
     * Writes to any core's memory.
     *
     * @param data the elements, of any type and shape
     * @param row the core's row
     * @param column the core's column
     * @param address the first byte
     */
    public void write(Span data, int row, int column, long address) {
        reach().write(data, memory.rankOf(row, column), address);
    }

    /**
     * Reads from any core's memory.
     *
     * @param into where the elements go
     * @param row the core's row
     * @param column the core's column
     * @param address the first byte
     */
    public void read(Span into, int row, int column, long address) {
        reach().read(into, memory.rankOf(row, column), address);
    }

    /**
     * {@return a region that the host has allocated for all cores}
     *
     * @param name as given to {@link Workgroup#allocate}
     * @throws IllegalArgumentException if there is none of that name
     */
    public Span region(String name) {
        return reach().region(name);
    }

    @Override
    public String toString() {
        return "Core[row " + row() + ", column " + column() + "]";
    }

    private MeshMemory reach() {
        launch.checkRunning(rank);
        return memory;
    }
}
