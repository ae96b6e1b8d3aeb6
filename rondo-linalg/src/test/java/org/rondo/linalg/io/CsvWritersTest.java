package org.rondo.linalg.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rondo.Rondo;
import org.rondo.linalg.DistributedMatrix;

/** Files as pandas, R, NumPy and Fortran write them. In the tables, {@code ~} stands for a line end and {@code >} for a tab. */
class CsvWritersTest extends FileFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ,p,q~0,2.5,3~1,4,5                             |               | 2.5 3 / 4 5
            ,p,q~0,2.5,3~1,4,5                             | columns 1     | 2.5 3 / 4 5
            ,p,q~0,2.5,3~1,4,5                             | columns 2     | 3 / 5
            ,p,q~0,2.5,3~1,4,5                             | lines 1       | 0 2.5 3 / 1 4 5
            ,p,q~17,2.5,3~0.5,4,5                          |               | 2.5 3 / 4 5
            ,p,q~ant,2.5,3~bee,4,5                         |               | 2.5 3 / 4 5
            ,p~2024-01-01 10:00,2.5~2024-01-02 10:00,4     |               | 2.5 / 4
            ,p~2024Q1,2.5~2024Q2,4                         |               | 2.5 / 4
            ,p,q,~0,2.5,3,~1,4,5,                          | missing       | 2.5 3 / 4 5
            `>p>q~0>2.5>3~1>4>5`                           |               | 2.5 3 / 4 5
            ;p;q~ant;2,5;3~bee;4;5                         |               | 2.5 3 / 4 5
            ` p q~0 2.5 3~1 4 5`                           |               | 2.5 3 / 4 5
            ,0,1~0,2.5,3~1,4,5                             |               | 2.5 3 / 4 5
            ,0,1~0,2.5,3~1,4,5                             | missing       | 2.5 3 / 4 5
            ,0,1~0,2.5,3~1,4,5                             | columns 1     | 2.5 3 / 4 5
            ,0,1,2~8,2.5,3,1~3,4,5,1                       |               | 2.5 3 1 / 4 5 1
            ,0~0,2.5~1,4                                   |               | 2.5 / 4
            ,0~ant,2.5~bee,4                               |               | 2.5 / 4
            ,2020,2021~ant,2.5,3~bee,4,5                   |               | 2.5 3 / 4 5
            ,p,q~ant,,~bee,4,5~cow,,                       | missing       | NaN NaN / 4 5 / NaN NaN
            ,p,q~0,,~1,4,                                  | missing       | NaN NaN / 4 NaN
            ,p~0,~1,                                       | missing       | NaN / NaN
            ,A,A~,p,q~0,2.5,3                              |               | 2.5 3
            ,,p~0,0,2.5~0,1,4                              | columns 1 2   | 2.5 / 4
            Results~Samples,2~,p,q~0,2.5,3                 |               | 2.5 3
            "","V1"~"1",2.5~"2",NA                         | missing       | 2.5 / NaN
            "","1","2"~"1",2.5,3~"2",4,5                   | missing       | 2.5 3 / 4 5
            "";"p";"q"~"ant";2,5;3~"bee";4;5               |               | 2.5 3 / 4 5
            "p" "q"~"1" 2.5 3~"2" 4 1e+05                  |               | 2.5 3 / 4 100000
            "p" "q"~"1" 2.5 3~"2" 4 5                      | columns 1     | 2.5 3 / 4 5
            "p" "q"~"1" 2.5 3~"2" 4 5                      | columns 2     | 3 / 5
            "p" "kind"~"1" 2.5 "cat"~"2" 4 "dog"           | columns 3     | 2.5 / 4
            "p" "q"~"7" NA NA~"3" 4 5                      | missing       | NaN NaN / 4 5
            "p" "q"~"red ant" 2.5 3~"bee" 4 5              |               | 2.5 3 / 4 5
            "x"~"1" 250~"2" 400                            |               | 250 / 400
            "p","q"~"1",2,3~"2",4,5                        |               | 2 3 / 4 5
            "2020" "2021"~"1" 2 3~"2" 4 5                  |               | 2 3 / 4 5
            "p" "q"~1 2.5~2 4                              |               | 1 2.5 / 2 4
            V1 V2~7 2.5 3~3 4 5                            |               | 2.5 3 / 4 5
            p q~1 2.5 3~2 4 5                              |               | 2.5 3 / 4 5
            p,q~1,2.5,3~2,4,5                              |               | 2.5 3 / 4 5
            x~1 2.5~2 4                                    |               | 2.5 / 4
            height>weight~1>2.5>3~2>4>5                    |               | 2.5 3 / 4 5
            height weight~ant 2.5 3~bee 4 5                |               | 2.5 3 / 4 5
            height weight~1 2.5 3~2 4 5                    | columns 1     | 2.5 3 / 4 5
            height weight~1 2.5 3~2 4 5                    | lines 1       | 1 2.5 3 / 2 4 5
            """)
    void leavesOutRowLabels(String text, String options, String expected) throws IOException {
        assertReads(text, options, expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            p~""~2.5~""~4~""                               | missing       | NaN / 2.5 / NaN / 4 / NaN
            ""~2.5                                         | missing       | NaN / 2.5
            p~""~""                                        | missing       | NaN / NaN
            p,q~,~2.5,3~,~4,5~,                            | missing       | NaN NaN / 2.5 3 / NaN NaN / 4 5 / NaN NaN
            `>~2.5>3~>`                                    | missing       | NaN NaN / 2.5 3 / NaN NaN
            2.5,3,~4,5,                                    | missing       | 2.5 3 NaN / 4 5 NaN
            ,2.5,3~,4,5                                    | missing       | NaN 2.5 3 / NaN 4 5
            ,2.5,3~4,5,6                                   | missing       | NaN 2.5 3 / 4 5 6
            p,q,r~,0,1~0,5,6                               | missing       | NaN 0 1 / 0 5 6
            p,q,~2.5,3,                                    | missing       | 2.5 3
            Title,~,~p,q~2.5,3                             | missing       | 2.5 3
            Title,~,~2.5,3                                 | missing       | 2.5 3
            day,p~Mon,~Tue,4~Wed,                          | missing columns 1 | NaN / 4 / NaN
            2.5,3~#N/A,#N/A~4,#N/A                         | missing       | 2.5 3 / NaN NaN / 4 NaN
            2.5 #N/A~#N/A 5                                | missing       | 2.5 NaN / NaN 5
            """)
    void keepsMissingValues(String text, String options, String expected) throws IOException {
        assertReads(text, options, expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            5 6 # one~7 8 #two, 9                          |               | 5 6 / 7 8
            5,6 # one, 2~7,8# two~9,1,# three              |               | 5 6 / 7 8 / 9 1
            `#~5,6~#~  #  ~## more~#last run~7,8 #`        |               | 5 6 / 7 8
            5 # one~#~7#two                                |               | 5 / 7
            5>6># one~7>8                                  |               | 5 6 / 7 8
            5,NA # none~7,8                                | missing       | 5 NaN / 7 8
            5 ant # one~7 bee # two                        | columns 2     | 5 / 7
            Item #,"# of parts",n # all~5,6,7              |               | 5 6 7
            "# of parts",p,q~5,6,                          | missing       | 5 6 NaN
            Room # 1,5~"# 2",6~3 # b,7                     | columns 1     | 5 / 6 / 7
            5,6~"# one, two",~7,8                          |               | 5 6 / 7 8
            `#####~# Title~#####~5~7`                      |               | 5 / 7
            0.25D+01 -3d0~4.0Q-01 1.5d2                    |               | 2.5 -3 / 0.4 150
            2.5-120,-0.15+101~.5-300,1                     |               | 2.5e-120 -1.5e100 / 5e-301 1
            2,5D+00;1,5-120                                |               | 2.5 1.5e-120
            """)
    void readsCommentsAndFortranExponents(String text, String options, String expected) throws IOException {
        assertReads(text, options, expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            2theta~5~7                                     |               | 5 / 7
            2024 results~5~7                               |               | 5 / 7
            PM2.5~5~7                                      |               | 5 / 7
            x.1~1/s~5~7                                    |               | 5 / 7
            share~%~-----~5~7                              |               | 5 / 7
            2x1~5 6                                        |               | 5 6
            0.5mm,1.0mm~5,6                                |               | 5 6
            2024Q1,2024Q2~5,6                              |               | 5 6
            1D,2D~5,6                                      |               | 5 6
            *** Results ***~5 6                            |               | 5 6
            *******~* Run *~*******~5 6                    |               | 5 6
            *******~p q~5 6                                |               | 5 6
            Measured values~1 2.5 3~2 4 5                  |               | 1 2.5 3 / 2 4 5
            Sheet1~1 2.5~2 4                               |               | 1 2.5 / 2 4
            Title~=====~1 2.5~2 4                          |               | 1 2.5 / 2 4
            results~1,2.5~2,4                              |               | 1 2.5 / 2 4
            Title~*****~1.5,2                              |               | 1.5 2
            ***~Run~***~5~7                                |               | 5 / 7
            p,q~-,-~5,6                                    |               | 5 6
            my results~1 2 3~4 5 6                         |               | 1 2 3 / 4 5 6
            t,p,q~,m,s~0,2.5,3~1,4,5                       |               | 0 2.5 3 / 1 4 5
            t p q~m s~1 2.5 3~2 4 5                        |               | 1 2.5 3 / 2 4 5
            ,Inner,Outer~t,p,q~0,2.5,3                     |               | 0 2.5 3
            p,q~1,2.5,~2,4,                                |               | 1 2.5 / 2 4
            "One, two"~"1,5",2~"2,5",3                     |               | 1.5 2 / 2.5 3
            Title~day,p~Mon,4                              | columns 1     | 4
            """)
    void stillSkipsTitlesAndKeepsTheirColumns(String text, String options, String expected) throws IOException {
        assertReads(text, options, expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            p~2.5~""~4                     |           | 3 | missingValue
            p~2.5~""                       |           | 3 | missingValue
            p,q~,~2.5,3                    |           | 2 | missingValue
            ,~2.5,3                        |           | 1 | missingValue
            2.5,3~,~4,5                    |           | 2 | missingValue
            ,p,q~ant,,~bee,4,5             |           | 2 | column 2 is empty
            day,p~Mon,4~Tue,               | columns 1 | 3 | column 2 is empty
            ,p,q~0,2.5x,3~1,4,5            |           | 2 | column 2 is "2.5x"
            ,p~0,oops~1,4                  |           | 2 | column 2 is "oops"
            ,p,q~ant,2,3~bee,4             |           | 3 | width of 2
            ,p~0,2.5                       | columns 2 | 2 | no column is left
            ,10,20~0,2.5,3~1,4,5           | missing   | 1 | skipLines(1) and skipColumns(1)
            ,10,20~ant,2.5,3               | columns 1 | 1 | skipLines(1) and skipColumns(1)
            ,10,20~7,2.5,3                 |           | 1 | skipColumns(1) if
            ,0~7,2.5~3,4                   | missing   | 1 | ambiguous
            ,,p~0,0,2.5~0,1,4              |           | 1 | columns 1 to 2 have no names
            height weight~1 2.5 3~2 4 5    |           | 1 | skipColumns(1) for labels
            p q~7 2.5 3~3 4 5              |           | 1 | skipColumns(1) for labels
            My title~2.5x 3 4~5 6 7        |           | 2 | "2.5x"
            2.5x~3~4                       |           | 1 | skipLines(1)
            p~25x~3                        |           | 2 | skipLines(2)
            junk~x2.5~3                    | lines 1   | 2 | skipLines(2)
            O.5~3                          |           | 1 | "O.5"
            2.5 metres~3                   |           | 1 | "2.5 metres"
            -~3                            |           | 1 | "-"
            `####~3`                       |           | 1 | "####"
            p,q~.,.~3,4                    |           | 2 | "."
            2.5x,~3,4                      | missing   | 1 | "2.5x"
            ant,2.5x~bee,3                 | columns 1 | 1 | column 2 is "2.5x"
            day,p~2024-01-01,oops~x,3      | columns 1 | 2 | "oops"
            ************~ 3.00 4.00        |           | 1 | Fortran field overflowed
            ***** *****~ 3.00 4.00         | missing   | 1 | skipLines(1)
            *****~*****~3                  |           | 1 | "*****"
            p q~*****~3 4                  |           | 2 | "*****"
            1.00*****~3.00 4.00            |           | 1 | "1.00*****"
            1 2~3 *****                    |           | 2 | column 2
            0.1D+01-0.2D+01~3 4            |           | 1 | "0.1D+01-0.2D+01"
            NaN-Infinity~3 4               |           | 1 | "NaN-Infinity"
            1,2024-01                      |           | 1 | "2024-01"
            1~10-20                        |           | 2 | "10-20"
            1~10-200                       |           | 2 | "10-200"
            1~1.5-20                       |           | 2 | "1.5-20"
            1~12.5-150                     |           | 2 | "12.5-150"
            1~2024Q1                       |           | 2 | "2024Q1"
            `#N/A # none~3 # some`         |           | 1 | "#N/A"
            "p"~"1" ~"2" 3                 |           | 3 | width
            1~1.#INF                       |           | 2 | "1.#INF"
            1~2#5                          |           | 2 | "2#5"
            1~#oops~3                      |           | 2 | "#oops"
            1 #DIV/0!~2 #DIV/0!            |           | 1 | #DIV/0!
            1,2~#3,4                       |           | 2 | "#3"
            1,2~#,4                        |           | 2 | "#"
            1 2~3 4 # "a~5 6 # b"          |           | 2 | quote in the comment
            p,q~(1+2j),(3+4j)              |           | 2 | no row of numbers: here column 1 is "(1+2j)"
            """)
    void refusesWhatCouldBeMisread(String text, String options, int line, String cause) throws IOException {
        Path file = file("a.csv", expand(text));
        assertThatExceptionOfType(MatrixFileException.class)
                .isThrownBy(() -> MatrixFiles.read(file, options(options)))
                .withMessageStartingWith(file + ":" + line + ": ")
                .withMessageContaining(cause);
    }

    @Test
    void collectiveReadersSeeTheSameTable() throws IOException {
        Path file = file("a.csv.gz", gzip(",0,1\nant,,\nbee,2.5-120,3D0 # note\ncow,,5\n".getBytes(UTF_8)));
        CsvOptions options = CsvOptions.defaults().missingValue(-1);
        Rondo.threads(2).strict().run(team -> {
            try (DistributedMatrix dense = MatrixFiles.readDistributed(team, file, options)) {
                MatrixFiles.write(folder.resolve("dense.npy"), dense);
            }
            MatrixFiles.write(folder.resolve("sparse.mtx"), MatrixFiles.readSparse(team, file, options));
        });
        assertArrayEquals(matrix("-1 -1 / 2.5e-120 3 / -1 5"), read(folder.resolve("dense.npy")));
        assertArrayEquals(matrix("-1 -1 / 2.5e-120 3 / -1 5"), read(folder.resolve("sparse.mtx")));
    }

    private void assertReads(String text, String options, String expected) throws IOException {
        for (String lines : new String[] {expand(text), expand(text + "~").replace("\n", "\r\n")}) {
            assertArrayEquals(
                    matrix(expected), rowsOf(MatrixFiles.read(file("a.csv", lines), options(options))), lines);
        }
    }

    private static String expand(String text) {
        return text.replace('~', '\n').replace('>', '\t');
    }

    /** Parses {@code missing}, {@code lines 1} and {@code columns 1 2}, of which the last two come last. */
    private static CsvOptions options(String words) {
        CsvOptions options = CsvOptions.defaults();
        if (words == null) return options;
        int[] numbers =
                words.chars().filter(Character::isDigit).map(c -> c - '0').toArray();
        if (words.contains("missing")) options = options.missingValue(Double.NaN);
        if (words.contains("lines")) options = options.skipLines(numbers[0]);
        return words.contains("columns") ? options.skipColumns(numbers) : options;
    }
}
