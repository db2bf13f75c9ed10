package logtally.parse.csv;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import logtally.core.Failure;
import logtally.parse.Tables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFormatTest {
    private final Tables csv = new Tables("csv");
    private final Tables tsv = new Tables("tsv");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "site,cost\na,1.5\nb,2\n",
                "\uFEFF\"SITE\",\"Cost\"\r\n\"a\",\"1.5\"\r\n\"\",\"\"\r\n\"b\",2\r\n",
                "Export of March, all sites\n\n Site ;Cost\na;1,5\n\nb;2\n;\n",
                "Site\nsite|cost\na|1.5\nb|2\n",
                "sep=;\nsite;cost;note, if any\na;1,50;\nb;2;x,y\n",
                "site, cost\na, 1.5\n \"b\" , 2\n",
                "cost, site\n1.5, a\n2, b\n",
                "\"site\"\t\"cost\"\n\"a\"\t1.5\nb\t2\n",
                "March,,\n,site,cost\n,a,1.5\nMarch,,\n\uFEFF,site,cost\n,b,2\n",
                "site,cost\na,1.5\n\"Site\",\"Cost\"\nb,2\n"
            })
    void readsTheSameTableHoweverItWasSaved(String file) {
        assertThat(csv.read(file, "site", "#cost")).containsExactly("a|1.5", "b|2");
        csv.given = true;
        assertThat(csv.read(file, "site", "#cost")).containsExactly("a|1.5", "b|2");
    }

    @Test
    void keepsSpacesAndEmptyCells() {
        csv.fileName = "in.csv";
        assertThat(csv.read("a,b\n x ,\n\"\"\"\",\n", "a", "b")).containsExactly(" x |", "\"|");
        assertThat(csv.read("word\nword\nother\n", "word")).containsExactly("word", "other");
    }

    @Test
    void takesQuotesInTsvAsText() {
        assertThat(tsv.read("a\tb\n\"x\t5\" disk\n\t\n", "a", "b")).containsExactly("\"x|5\" disk");
        assertThat(tsv.dialect("a,b\n1,2\n", "a")).isNull();
        assertThat(tsv.dialect("\"a\"\t\"b\"\n1\t2\n", "a")).isNull();
    }

    @Test
    void saysWhyARowIsRejected() {
        csv.fileName = "in.csv";
        assertThat(csv.read("a,b\n1\n1,2,3\n5\" disk,ok\n1,\"x\"y\n1,\"cut\n3,4\n", "a"))
                .containsExactly(
                        "!the row has 1 cell and the header 2: '1'",
                        "!the row has 3 cells and the header 2: '1,2,3'",
                        "5\" disk",
                        "!cell 2 has text after its closing quote: '\"x\"y'",
                        "!cell 2 opens a quote that never closes: '\"cut\\n3,4\\n' (a quote joins 2 lines into this row)");
    }

    @Test
    void neverMisreadsThousands() {
        assertThat(csv.read("k;n\na;1.234,5\na;-1.234\na;1.234.567\na;1\u00A0234,5\na;1,234\na;12.34,5\na; \n", "#n"))
                .containsExactly("1234.5", "-1234", "1234567", "1234.5", "1.234", "TEXT", "NO_VALUE");
        assertThat(csv.read("k;n\na;1.234\na;0.125\n", "#n")).containsExactly("1.234", "0.125");
        assertThatThrownBy(() -> csv.read("k;n\na;1.234\na;512\n", "#n"))
                .hasMessageContainingAll("'1.234'", "column 'n'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ,  | 1,000 650 -12,345       | 1000 650 -12345
            ,  | 1,000 1.250             | 1000 1.25
            ,  | 1,234,567.5 1,000 0.5   | 1234567.5 1000 0.5
            ,  | 1,00,000 1,0000 12,     | TEXT TEXT TEXT
            ,  | 1,000,000 0,5           | 1000000 TEXT
            \\t | 1,000 2,500.75          | 1000 2500.75
            ;  | 1,000 650 0,5           | 1 650 0.5
            ;  | 1,789 1,659 0           | 1.789 1.659 0
            """)
    void readsCommasBetweenThousands(String separator, String cells, String expected) {
        assertThat(csv.read(column(separator, cells), "#n")).containsExactly(expected.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ,  | 1,000 0,5
            ,  | 1,000 0,125
            ,  | 1,000 1.234,5 2.5
            \\t | 1,000 650
            ;  | 1,000 2,500.75
            ;  | 1,000 650
            """)
    void saysSoWhereACommaMayBeEither(String separator, String cells) {
        assertThatThrownBy(() -> csv.read(column(separator, cells), "#n"))
                .hasMessageContainingAll("column 'n'", "the comma in '1,000'");
        assertThat(csv.read(column(separator, cells), "n")).startsWith("1,000");
    }

    private static String column(String separator, String cells) {
        String between = separator.translateEscapes();
        return "k" + between + "n\n" + cells.replaceAll("(\\S+) ?", "a" + between + "\"$1\"\n");
    }

    @Test
    void readsKibanasExport() {
        String export = "\"@timestamp\",bytes\n\"Mar 10, 2025 @ 10:00:01.000\",\"1,000\"\n";
        assertThat(csv.read(export, "@time", "#bytes")).containsExactly("2025-03-10T10:00:01|1000");
    }

    @Test
    void numbersColumnsWithAndWithoutAHeader() {
        csv.given = true;
        assertThat(csv.read("Title,,\nk,2024,2025\na,1,2\n", "1", "2025")).containsExactly("a|2");
        assertThat(csv.read("Title\nk,v\na,1\n", "2")).containsExactly("1");
        csv.parsing.noHeader = true;
        assertThatThrownBy(csv.parsing::build).hasMessageContaining("--log-format csv");
        csv.parsing.logFormat = "csv";
        assertThat(csv.read("1,5;2,5\n3,5;4,5\n7\n", "2")).containsExactly("2,5", "4,5", "MISSING");
        assertThat(csv.read("a,x; y,2025-03-10 14:05\n", "2", "@time")).containsExactly("x; y|2025-03-10T14:05");
    }

    @Test
    void findsTheTime() {
        assertThat(csv.read("Date;Time;k\n01.03.2025;14:05;a\n13.03.2025;2:05 PM;b\n", "@time"))
                .containsExactly("2025-03-01T14:05", "2025-03-13T14:05");
        assertThat(csv.read("date,k\n" + "3/1/2025,a\n".repeat(50) + "3/13/2025,a\n", "@time"))
                .startsWith("2025-03-01T00:00");
        assertThatThrownBy(() -> csv.read("date,k\n3/1/2025,a\n", "@time")).hasMessageContaining("--time-format");
        assertThat(csv.read("date,k\n3/1/2025,a\n", "k")).containsExactly("a");
        assertThatThrownBy(() -> csv.read("when,k\n2025-03-10,a\n", "k", "@time"))
                .hasMessageContaining("--time-field with one of: when, k");
    }

    @Test
    void refusesWhatItCouldOnlyGuessAt() {
        assertThatThrownBy(() -> csv.read("a,b,A\n1,2,3\n", "a")).hasMessageContaining("columns 1 and 3");
        assertThat(csv.read("a,b,A\n1,2,3\n", "b")).containsExactly("2");
        assertThatThrownBy(() -> csv.read("a,b\n1,2\nb,a\n2,1\n", "a")).hasMessageContaining("another order");
        csv.fileName = "in.csv";
        assertThatThrownBy(() -> csv.read("a,b\r1,2\r\n", "a")).hasMessageContaining("CR alone");
        assertThatThrownBy(() -> csv.read("a" + ",b".repeat(CsvCells.MAX_COLUMNS) + "\n", "a"))
                .hasMessageContaining("16384");
        String rest = ",b".repeat(CsvCells.MAX_COLUMNS - 1) + "\n";
        assertThat(csv.read("a" + rest + "1" + rest, "a")).containsExactly("1");
    }

    @Test
    void offersTheNamesOfATableThatLacksTheField() {
        assertThat(requireNonNull(csv.dialect("site,cost\na,1\n", "stie")).names)
                .containsExactly("site", "cost");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2025-03-10 10:00:01,123 INFO status ok\n2025-03-10 10:00:02,456 WARN slow\n",
                "Starting, please wait\nReady, listening\n",
                "INFO: loaded a,b\nINFO: loaded 1,2\n",
                "level=info,n=1\nlevel=warn,2=2\n",
                "checking\nstatus\nok\n",
                "a|b\nno table\nat all\n"
            })
    void leavesOtherTextAlone(String file) {
        assertThat(csv.dialect(file, "status")).isNull();
    }

    @Test
    void neverTakesThousandsForDecimalsBesideOtherSeparators() {
        for (String telling : List.of("1.234.567", "1.234,5", "0,5")) {
            assertThatThrownBy(() -> tsv.read("k\tn\na\t1.200\nb\t" + telling + "\n", "#n"))
                    .hasMessageContainingAll("'1.200'", "column 'n'", "semicolons");
        }
        assertThat(tsv.read("k\tn\na\t1.200\nb\t1,234.5\n", "#n")).containsExactly("1.2", "1234.5");
        assertThat(tsv.read("k\tn\na\t1.200\nb\t0,5\nc\t2.5\n", "#n")).containsExactly("1.2", "TEXT", "2.5");
        assertThat(tsv.read("k\tn\na\t1.200\nb\t0,5\n", "n")).containsExactly("1.200", "0,5");
    }

    @Test
    void readsAPaddedTimeOfDayWithItsDate() {
        assertThat(csv.read("date,time\n2025-03-10, 14:05:09\n2025-03-10,  9:05 \n", "@time"))
                .containsExactly("2025-03-10T14:05:09", "2025-03-10T09:05");
    }

    @ParameterizedTest
    @ValueSource(strings = {"25:10:00", "14:61", "14:5", "14:05:09:123", "13:05 PM"})
    void aDateBesideABadTimeOfDayIsNotAtMidnight(String clock) {
        assertThat(csv.read("date,time\n2025-03-10," + clock + "\n", "@time"))
                .singleElement()
                .asString()
                .contains("'2025-03-10 " + clock + "'");
    }

    @Test
    void aDateWithItsOwnTimeOfDayNeedsNoOther() {
        assertThat(csv.read("date,time\n2025-03-10 14:05,45:12\n1741564800,45:12\n2025-03-11,0.25\n", "@time"))
                .containsExactly("2025-03-10T14:05", "2025-03-10T00:00", "2025-03-11T00:00");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "01/02/2025 14:05",
                "01/02/2025T14:05:00",
                "[01/02/2025:14:05:00 +0100]",
                "Sat, 01.02.2025 14:05 CET",
                "1/2/25 at 2:05 PM",
                "1/2/2025, 2:05:00.5 PM +01:00"
            })
    void thePatternThatIsOfferedForADateReadsIt(String date) {
        String table = "date\tk\n" + date + "\ta\n";
        String advice =
                assertThrows(Failure.class, () -> tsv.read(table, "@time")).getMessage();
        tsv.parsing.timeFormat = requireNonNull(advice).replaceFirst(".*--time-format (['\"])(.*?)\\1 or .*", "$2");
        assertThat(tsv.read(table, "@time")).containsExactly("2025-02-01T14:05");
    }
}
