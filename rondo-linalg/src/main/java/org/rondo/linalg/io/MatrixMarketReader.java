package org.rondo.linalg.io;

import java.io.IOException;
import org.rondo.linalg.io.MatrixMarketHeader.Field;
import org.rondo.linalg.io.MatrixMarketHeader.Symmetry;

/** Reads the Matrix Market exchange format, and supplies the half that a symmetric file leaves out. */
record MatrixMarketReader(InputFile file, MatrixMarketHeader header) implements EntrySource {

    /** Counts the lines of data, so that no memory is spent on the header's word alone. */
    static MatrixMarketReader open(InputFile file) {
        return file.read(bytes -> {
            MatrixMarketLines lines = new MatrixMarketLines(file, bytes);
            MatrixMarketHeader header = MatrixMarketHeader.read(lines);
            long held = 0;
            while (lines.nextDataLine()) {
                if (++held > header.entries()) {
                    throw lines.error("the file goes on after the " + header.entries() + " entries that line "
                            + header.sizeLine() + " promises");
                }
            }
            if (held < header.entries()) {
                throw file.error(
                        header.sizeLine(),
                        "the size line promises " + header.entries() + " entries, but the file holds " + held);
            }
            return new MatrixMarketReader(file, header);
        });
    }

    @Override
    public Shape shape() {
        return header.shape();
    }

    @Override
    public void streamTo(Sink sink) {
        file.read(bytes -> {
            MatrixMarketLines lines = new MatrixMarketLines(file, bytes);
            if (!MatrixMarketHeader.read(lines).equals(header)) throw file.changed();
            if (shape().sparse()) readCoordinates(lines, sink);
            else readArray(lines, sink);
            return header;
        });
    }

    private void readCoordinates(MatrixMarketLines lines, Sink sink) throws IOException {
        for (long entry = 0; entry < header.entries(); entry++) {
            if (!lines.nextDataLine()) throw file.changed();
            int row = (int) lines.wholeNumber("row", 1, shape().rows()) - 1;
            int column = (int) lines.wholeNumber("column", 1, shape().columns()) - 1;
            readValue(lines, row, column, sink);
        }
    }

    private void readArray(MatrixMarketLines lines, Sink sink) throws IOException {
        if (header.entries() == 0) return;
        for (int column = 0; column < shape().columns(); column++) {
            for (int row = header.symmetry().firstRow(column); row < shape().rows(); row++) {
                if (!lines.nextDataLine()) throw file.changed();
                readValue(lines, row, column, sink);
            }
        }
    }

    private void readValue(MatrixMarketLines lines, int row, int column, Sink sink) {
        boolean pattern = header.field() == Field.PATTERN;
        double value = pattern ? 1 : lines.value();
        lines.expectEnd(pattern ? "the row and column of a pattern" : "the value");
        if (header.field() == Field.INTEGER && value != Math.rint(value)) {
            throw lines.error("the banner says integer, but the value is " + value);
        }
        sink.accept(row, column, value);
        if (header.symmetry() != Symmetry.GENERAL && row != column) {
            sink.accept(/* row= */ column, /* column= */ row, header.symmetry() == Symmetry.SKEW ? -value : value);
        }
    }
}
