package org.rondo.linalg.io;

/** A matrix that delivers its entries one at a time, so that nobody has to hold them all. */
interface EntrySource {
    /**
     * The size of a matrix.
     *
     * @param sparse whether positions may be left out or repeated; otherwise none comes twice
     */
    record Shape(int rows, int columns, boolean sparse) {
        @Override
        public String toString() {
            return rows + " x " + columns;
        }
    }

    /** Takes entries, with indexes counted from 0. */
    interface Sink {
        void accept(int row, int column, double value);
    }

    Shape shape();

    void streamTo(Sink sink);
}
