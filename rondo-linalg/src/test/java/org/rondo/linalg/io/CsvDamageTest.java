package org.rondo.linalg.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** With one cell of a good file damaged, the reader refuses the file, or keeps its shape and every other value. */
class CsvDamageTest extends FileFixture {
    private static final int FILES = 300;

    /** The {@code @} stands for the value. A plain word is left out: above one column, it is a name. */
    private static final List<String> DAMAGE = List.of(
            "@x",
            "x@",
            "@ kg",
            "@%",
            "(@)",
            "@.1",
            "@e",
            "--@",
            "@-@",
            "@*",
            "#@",
            "@#7",
            "\"@",
            "@\"",
            "$@",
            "*",
            "******",
            "####",
            "#N/A",
            "#REF!",
            "NA",
            "?",
            "-",
            ".",
            "\"\"",
            "1.#INF",
            "2024-01",
            "1.0D+00-2.0D+00",
            "nan",
            "");

    enum Layout {
        PLAIN,
        HEADER,
        TITLE,
        COMMENTS,
        PANDAS_INDEX,
        PANDAS_ARRAY,
        R_TABLE,
        R_UNQUOTED
    }

    private final SplittableRandom random = new SplittableRandom(1);

    @ParameterizedTest
    @EnumSource
    void refusesOrKeepsTheShape(Layout layout) throws IOException {
        int refused = 0;
        for (int trial = 0; trial < FILES; trial++) {
            double[][] values = new double[random.nextInt(2, 5)][random.nextInt(1, 4)];
            String[][] cells = new String[values.length][values[0].length];
            for (int i = 0; i < values.length; i++) {
                for (int j = 0; j < values[i].length; j++) {
                    values[i][j] = random.nextInt(-400, 400) / 4.0;
                    cells[i][j] = String.format(Locale.ROOT, "%.2f", values[i][j]);
                }
            }
            String separator = String.valueOf(",;\t| ".charAt(random.nextInt(5)));
            CsvOptions options = random.nextBoolean()
                    ? CsvOptions.defaults()
                    : CsvOptions.defaults().missingValue(0);
            String good = text(layout, cells, separator);
            if (layout == Layout.PANDAS_ARRAY && separator.equals(" ")) continue;
            assertArrayEquals(values, rowsOf(MatrixFiles.read(file("a.csv", good), options)), good);

            int row = random.nextBoolean() ? 0 : random.nextInt(values.length);
            int column = random.nextInt(values[0].length);
            String damage = DAMAGE.get(random.nextInt(DAMAGE.size())).replace("@", cells[row][column]);
            // An empty cell with no separator beside it would be a blank line.
            cells[row][column] = damage.isEmpty() && values[0].length == 1 ? "\"\"" : damage;
            String damaged = text(layout, cells, separator);
            try {
                double[][] read = rowsOf(MatrixFiles.read(file("a.csv", damaged), options));
                assertThat(read).as(damaged).hasDimensions(values.length, values[0].length);
                values[row][column] = read[row][column];
                assertArrayEquals(values, read, damaged);
            } catch (MatrixFileException _) {
                refused++;
            }
        }
        assertThat(refused).isBetween(FILES / 2, FILES - 1);
    }

    private static String text(Layout layout, String[][] cells, String separator) {
        List<String> names = new ArrayList<>();
        for (int j = 0; j < cells[0].length; j++) {
            names.add(
                    switch (layout) {
                        case PANDAS_ARRAY -> "" + j;
                        case R_TABLE -> "\"V" + (j + 1) + "\"";
                        default -> "c" + j;
                    });
        }
        String header = String.join(separator, names) + "\n";
        StringBuilder text = new StringBuilder(
                switch (layout) {
                    case PLAIN -> "";
                    case TITLE -> "Measured values\n";
                    case COMMENTS -> "# " + header;
                    case PANDAS_INDEX, PANDAS_ARRAY -> separator + header;
                    case HEADER, R_TABLE, R_UNQUOTED -> header;
                });
        for (int i = 0; i < cells.length; i++) {
            text.append(
                    switch (layout) {
                        case PANDAS_INDEX, PANDAS_ARRAY -> i + separator;
                        case R_TABLE -> "\"" + (i + 1) + "\"" + separator;
                        case R_UNQUOTED -> (i + 1) + separator;
                        default -> "";
                    });
            text.append(String.join(separator, cells[i])).append(layout == Layout.COMMENTS ? " # note\n" : "\n");
        }
        return text.toString();
    }
}
