package mpjbuf;

import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Objects;

/**
 * Sections of items, each of one type, which are written, committed and then read in the same order. As
 * {@code MPI.PACKED} it is sent whole, whatever the count, and only another such buffer can receive it.
 *
 * <p>It grows as it must. Positions count as in MPJ Express, with a header for each section. Objects are copied when the
 * buffer is sent. It has no guard against other threads.
 */
public final class Buffer implements Serializable {
    /** The bytes of a section's header, and those to which its start is aligned. */
    public static final int SECTION_OVERHEAD = 8, ALIGNMENT_UNIT = 8;

    private static final long serialVersionUID = 1;

    /** In the order of their positions. */
    @SuppressWarnings("NonApiType") // A serializable type.
    private final ArrayList<Section> sections = new ArrayList<>();

    private final transient int capacity;
    private transient boolean committed;

    /** How many headers have been read, and how many items after the last. */
    private transient int headersRead;

    private transient int itemsRead;

    private static final class Section implements Serializable {
        private static final long serialVersionUID = 1;

        final Type type;
        final int start;
        Serializable items;
        int count;

        Section(Type type, int start) {
            this.type = type;
            this.start = start;
            this.items = (Serializable) Array.newInstance(type.component, 0);
        }

        int end() {
            return Math.addExact(start + SECTION_OVERHEAD, Math.multiplyExact(count, type.width));
        }
    }

    /**
     * Makes an empty buffer.
     *
     * @param capacity what {@link #getCapacity} gives
     */
    public Buffer(int capacity) {
        this.capacity = capacity;
    }

    /**
     * Makes an empty buffer.
     *
     * @param memory ignored
     * @param offset ignored
     * @param capacity what {@link #getCapacity} gives
     */
    public Buffer(RawBuffer memory, int offset, int capacity) {
        this(capacity);
    }

    /**
     * Begins a section.
     *
     * @param type what it holds
     */
    public void putSectionHeader(Type type) throws BufferException {
        checkWritable();
        sections.add(new Section(type, aligned(getSize())));
    }

    /**
     * Adds items to the last section.
     *
     * @param source an array of that section's type
     * @param offset the first element
     * @param count the number of elements
     */
    public void write(Object source, int offset, int count) throws BufferException {
        checkWritable();
        if (sections.isEmpty())
            throw new BufferException("The buffer has no section yet. Call putSectionHeader first.");
        Section last = sections.getLast();
        checkRange(last, source, offset, count);
        int needed = Math.addExact(last.count, count);
        if (needed > Array.getLength(last.items)) {
            Object larger = Array.newInstance(last.type.component, Math.max(needed, 2 * last.count));
            System.arraycopy(last.items, 0, larger, 0, last.count);
            last.items = (Serializable) larger;
        }
        System.arraycopy(source, offset, last.items, last.count, count);
        last.count = needed;
    }

    /** Ends the writing, and lets the reading begin with the first section. */
    public void commit() throws BufferException {
        committed = true;
        headersRead = 0;
    }

    /** {@return the type of the next section} It is then the one that is read. */
    public Type getSectionHeader() throws BufferException {
        if (!committed) throw new BufferException("The buffer is still being written. Call commit first.");
        if (headersRead == sections.size()) throw new BufferException("The buffer has no further section");
        itemsRead = 0;
        return sections.get(headersRead++).type;
    }

    /** {@return the items in the section that is read} */
    public int getSectionSize() throws BufferException {
        return current().count;
    }

    /** {@return how many of those are still to be read} */
    public int getRemaining() throws BufferException {
        return current().count - itemsRead;
    }

    /**
     * Takes the next items of the section that is read.
     *
     * @param destination an array of that section's type
     * @param offset where the first element goes
     * @param count the number of elements
     */
    public void read(Object destination, int offset, int count) throws BufferException {
        checkRange(current(), destination, offset, count);
        if (count > getRemaining())
            throw new BufferException("The section has only " + getRemaining() + " more items, not " + count);
        System.arraycopy(current().items, itemsRead, destination, offset, count);
        itemsRead += count;
    }

    /** Empties this buffer, for writing. */
    public void clear() throws BufferException {
        writeAt(0);
    }

    /** As {@link #clear}. */
    public void free() {
        clear();
    }

    /** {@return the position after the last item} */
    public int getSize() {
        return sections.isEmpty() ? 0 : sections.getLast().end();
    }

    /** {@return the capacity that the constructor was given, or the size if that is more} */
    public int getCapacity() {
        return Math.max(capacity, getSize());
    }

    /** {@return whether it has not been committed} */
    public boolean isWritable() {
        return !committed;
    }

    /**
     * Drops the sections from a position on, and goes on writing there. MPJ Express has no such call.
     *
     * @param position 0, or where a section ends
     */
    public void writeAt(int position) throws BufferException {
        sections.subList(indexAt(position), sections.size()).clear();
        committed = false;
        headersRead = 0;
    }

    /**
     * {@return where the section at a position ends} That section is the next to be read. MPJ Express has no such call.
     *
     * @param position 0, or where the section before it ends
     */
    public int readAt(int position) throws BufferException {
        int index = indexAt(position);
        if (index == sections.size()) throw new BufferException("The buffer has no section at position " + position);
        committed = true;
        headersRead = index;
        return sections.get(index).end();
    }

    /**
     * Takes over the sections of another buffer, which is then empty, and commits them. MPJ Express has no such call.
     *
     * @param other the other buffer
     */
    public void takeFrom(Buffer other) {
        ArrayList<Section> taken = new ArrayList<>(other.sections);
        other.clear();
        clear();
        sections.addAll(taken);
        commit();
    }

    private int indexAt(int position) {
        if (aligned(position) == aligned(getSize())) return sections.size();
        int index = Collections.binarySearch(
                sections, new Section(Type.BYTE, aligned(position)), Comparator.comparingInt(section -> section.start));
        if (index < 0) throw new BufferException("No section of the buffer begins or ends at position " + position);
        return index;
    }

    private static int aligned(int position) {
        return Math.ceilDiv(position, ALIGNMENT_UNIT) * ALIGNMENT_UNIT;
    }

    private Section current() {
        if (headersRead == 0) throw new BufferException("No section is being read. Call getSectionHeader first.");
        return sections.get(headersRead - 1);
    }

    private void checkWritable() {
        if (committed) throw new BufferException("The buffer has been committed. Call clear first.");
    }

    private static void checkRange(Section section, Object array, int offset, int count) {
        if (!section.items.getClass().isInstance(array)) {
            throw new BufferException("The section holds " + section.type + ", but the array is a "
                    + array.getClass().getTypeName());
        }
        Objects.checkFromIndexSize(offset, count, Array.getLength(array));
    }
}
