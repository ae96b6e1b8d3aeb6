package org.rondo.linalg.io;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The cells of one row. A string for each would take several times the room of a wide matrix, so most are packed. */
final class CsvCellList extends AbstractList<String> {
    /** What a packed cell takes beside its characters, with the slack of growing arrays. */
    static final int CELL_OVERHEAD_BYTES = 12;

    /** The cells of ordinary rows are faster to use as they are. */
    private static final int LOOSE_CELLS = 1 << 12;

    private static final int PAGE_CELLS = 16;

    private final List<String> loose = new ArrayList<>();
    private final List<String> pages = new ArrayList<>();
    private final StringBuilder openPage = new StringBuilder();
    private int[] endsInPage = new int[PAGE_CELLS];
    private int packed;

    @Override
    public boolean add(String cell) {
        if (loose.size() < LOOSE_CELLS) return loose.add(cell);
        if (packed == endsInPage.length) endsInPage = Arrays.copyOf(endsInPage, packed + packed / 2);
        endsInPage[packed++] = openPage.append(cell).length();
        if (packed % PAGE_CELLS == 0) {
            pages.add(openPage.toString());
            openPage.setLength(0);
        }
        return true;
    }

    @Override
    public String get(int index) {
        if (index < LOOSE_CELLS) return loose.get(index);
        int at = index - LOOSE_CELLS;
        int from = at % PAGE_CELLS == 0 ? 0 : endsInPage[at - 1];
        CharSequence page = at / PAGE_CELLS < pages.size() ? pages.get(at / PAGE_CELLS) : openPage;
        return page.subSequence(from, endsInPage[at]).toString();
    }

    @Override
    public int size() {
        return loose.size() + packed;
    }

    @Override
    public void clear() {
        loose.clear();
        pages.clear();
        openPage.setLength(0);
        packed = 0;
    }
}
