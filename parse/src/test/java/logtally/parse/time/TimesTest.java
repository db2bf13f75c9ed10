package logtally.parse.time;

import static logtally.parse.spi.LineTime.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import logtally.core.Failure;
import logtally.core.bytes.Span;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.parse.Trial;
import logtally.parse.detect.TimeDetection;
import logtally.parse.spi.DateOrder;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    private static final Source MARCH_2025 = modifiedAt("2025-03-20T12:00:00Z");
    private static final List<String> ZONES = List.of("Europe/Berlin", "America/St_Johns", "Australia/Lord_Howe");

    private final Parsing.Builder parsing = new Parsing.Builder();
    private final Field field = new Field();

    private static Source modifiedAt(String instant) {
        return new Source(
                "a.log", URI.create("file:/a.log"), 1, Instant.parse(instant).toEpochMilli());
    }

    private static long seconds(String local) {
        return LocalDateTime.parse(local).toEpochSecond(ZoneOffset.UTC);
    }

    private LineTime inField(DateOrder order) {
        LineTime time = Times.of(TimeRules.of(parsing.build()).withOrder(order), field);
        time.begin(MARCH_2025);
        return time;
    }

    private LineTime inLine() {
        LineTime time = Times.inLine(TimeRules.of(parsing.build()), field);
        time.begin(MARCH_2025);
        return time;
    }

    /** Digits stand on both sides of the value, where no reader may look. */
    private long read(LineTime time, String text) {
        Span padded = Span.of("11" + text + "1111");
        field.value.set(padded.bytes, 2, padded.to - 4);
        return time.seconds();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10/Mar/2025:14:05:09 +0100        | 2025-03-10T14:05:09
            [10/Mar/2025:14:05:09 -0700]      | 2025-03-10T14:05:09
            2025-03-10                        | 2025-03-10T00:00
            2025-03-10t14:05z                 | 2025-03-10T14:05
            2025-03-10 14:05:09,123           | 2025-03-10T14:05:09
            2025-03-10 14:05:09.1 +0100 CET   | 2025-03-10T14:05:09
            2016-12-31T23:59:60Z              | 2016-12-31T23:59:59
            2025/3/10 14:05                   | 2025-03-10T14:05
            20250310                          | 2025-03-10T00:00
            20250310140509                    | 2025-03-10T14:05:09
            20250310T140509Z                  | 2025-03-10T14:05:09
            1741615509                        | 2025-03-10T14:05:09
            ' 1741615509.999 '                | 2025-03-10T14:05:09
            1741615509999.5                   | 2025-03-10T14:05:09
            99999999999                       | 5138-11-16T09:46:39
            100000000000                      | 1973-03-03T09:46:40
            Mar  9 14:05:09                   | 2025-03-09T14:05:09
            Mon Mar 10 14:05:09.123456 2014   | 2014-03-10T14:05:09
            Mon Mar 10 14:05:09 CET 2014      | 2014-03-10T14:05:09
            Mon, 10 Mar 2025 14:05:09 GMT     | 2025-03-10T14:05:09
            Monday, March 10th, 2025 at 2:05pm| 2025-03-10T14:05
            Mar 10, 2025 @ 14:05:09.123       | 2025-03-10T14:05:09
            10-Mar-25                         | 2025-03-10T00:00
            10 Sept 1999 12:05 AM             | 1999-09-10T00:05
            13.03.2025 14:05                  | 2025-03-13T14:05
            3/13/25, 2:05\u202FPM             | 2025-03-13T14:05
            """)
    void readsWhatProgramsWrite(String text, String expected) {
        LineTime time = inField(DateOrder.UNKNOWN);
        assertThat(read(time, text)).isEqualTo(seconds(expected));
        assertThat(read(time, text)).as("when seen again").isEqualTo(seconds(expected));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "-",
                "soon",
                "2025-02-29",
                "31/Apr/2025:10:00:00 +0000",
                "0000-01-01",
                "2025-03-10T24:00",
                "2025-03-10T10:60",
                "2025-03-10 13:00 PM",
                "2025-03-10T10:00+25:00",
                "2025-03-10x",
                "25-03-10",
                "45726.5",
                "0",
                "-1741615509",
                "17416155090000000",
                "1.74E+09",
                "Feb 30 10:00:00",
                "14:05:09"
            })
    void findsNoTimeIn(String text) {
        LineTime time = inField(DateOrder.UNKNOWN);
        assertThat(read(time, text)).isEqualTo(NO_TIME);
        assertThat(time.fault()).contains(text.length() > 1 ? text : "time");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            dd/MMM/yyyy:HH:mm:ss Z           | field line pattern
            yyyy-MM-dd'T'HH:mm:ssXXX         | field line pattern
            yyyy-MM-dd HH:mm:ss.SSSxx        | field line pattern
            yyyy-MM-dd HH:mm:ss              | field line pattern
            EEE, d MMMM yyyy HH:mm:ss Z      | field pattern
            M/d/yyyy h:mm:ss a               | field pattern
            MM/dd/yy hh:mm:ss a              | field pattern
            yyyyMMddHHmmss                   | field pattern
            ss.mm.H d.M.uuuu                 | pattern
            yyyy-DDD HH:mm[:ss] VV           | pattern
            """)
    void agreesWithJavaTime(String pattern, String readers) {
        DateTimeFormatter formatter = DateTimeFormatter.ofPattern(pattern, Locale.US);
        boolean hasOffset = pattern.matches(".*[XxZV]");
        Random random = new Random(1);
        for (int round = 0; round < 24; round++) {
            String reader = readers.split(" ", -1)[round / 2 % readers.split(" ", -1).length];
            parsing.timeFormat = reader.equals("pattern") ? pattern : null;
            ZoneId zone = round % 2 == 0 ? null : ZoneId.of(ZONES.get(random.nextInt(ZONES.size())));
            parsing.zone = zone;
            LineTime time = reader.equals("line") ? inLine() : inField(DateOrder.MONTH_FIRST);
            Instant instant = Instant.parse("2001-01-01T00:00:00Z").plusSeconds(random.nextInt(1_500_000_000));
            ZoneOffset offset = ZoneOffset.ofTotalSeconds(900 * (random.nextInt(97) - 48));
            for (int line = 0; line < 400; line++) {
                instant = instant.plusMillis((long) ((random.nextDouble() - 0.4) * Math.pow(10, random.nextInt(11))));
                String text = formatter.format(instant.atZone(offset));
                LocalDateTime expected = LocalDateTime.ofInstant(instant, zone != null && hasOffset ? zone : offset);
                assertThat(read(time, reader.equals("line") ? "::1 a-b [" + text + "] 2001-01-01 00:00" : text))
                        .as("%s in %s by %s", text, zone, reader)
                        .isEqualTo(expected.toEpochSecond(ZoneOffset.UTC));
            }
        }
    }

    @Test
    void whatCameBeforeNeverChangesAnAnswer() {
        List<String> stamps = List.of(
                "2025-03-10T14:05:09.12+01:00",
                "2025-03-10 14:05:09 -0700",
                "2025-03-10 23:59",
                "10/Mar/2025:20:05:09 +0000",
                "Mar 21 11:59:09",
                "Mar 10 11:59:09 2024 x",
                "Mar 10 11:59:09 a: [10/Mar/2023:11:59:01 +0000]",
                "Mar 10 11:59:09 a: 2023-03-10T10:59:09Z",
                "2025-03-10 11:05:09 PM UTC-a",
                "2025-03-10 11:05:09.1 +00 CET",
                "[2025/03/10 11:05 GMT-05:00]",
                "2025-03-10 11:05:09 EST=5 am",
                "3/13/2025 11:05 PM",
                "20250310140509",
                "1741615509.5");
        String alphabet = "0123456789012345 :.,+-/TZéMA_[";
        Random random = new Random(2);
        parsing.zone = ZoneId.of("Europe/Berlin");
        LineTime warmField = inField(DateOrder.UNKNOWN);
        LineTime warmLine = inLine();
        for (int round = 0; round < 40_000; round++) {
            StringBuilder text = new StringBuilder(stamps.get(round / 100 % stamps.size()));
            text.setCharAt(random.nextInt(text.length()), alphabet.charAt(random.nextInt(alphabet.length())));
            if (random.nextInt(3) == 0) {
                text.setLength(text.length() - random.nextInt(10));
            }
            String value = text.toString();
            long fresh = read(inField(DateOrder.UNKNOWN), value);
            assertThat(read(warmField, value)).as(value).isEqualTo(fresh);
            assertThat(read(warmLine, value)).as(value).isEqualTo(read(inLine(), value));
            if (fresh == NO_TIME) {
                assertThat(warmField.fault()).startsWith("the time");
            }
        }
    }

    @Test
    void changesOffsetAtTheVerySecondOfATransition() {
        parsing.zone = ZoneId.of("Europe/Berlin");
        LineTime time = inField(DateOrder.UNKNOWN);
        for (int round = 0; round < 2; round++) {
            assertThat(read(time, "1743296400")).isEqualTo(seconds("2025-03-30T03:00"));
            assertThat(read(time, "2025-03-30T00:59:59Z")).isEqualTo(seconds("2025-03-30T01:59:59"));
        }
        assertThat(read(time, "9999-12-31T23:30:00Z")).isEqualTo(NO_TIME);
        assertThat(read(time, "2025-03-10 10:00:00 CST")).isEqualTo(NO_TIME);
        assertThat(time.fault()).contains("--input-tz");
        assertThat(read(
                        Times.of(TimeRules.of(parsing.build()).forFormat(null, ZoneOffset.UTC), field),
                        "2025-03-10 23:30:00"))
                .isEqualTo(seconds("2025-03-11T00:30"));
    }

    @Test
    void namesASpreadsheetsDayNumber() {
        LineTime time = inField(DateOrder.UNKNOWN);
        assertThat(read(time, "45726,5")).isEqualTo(NO_TIME);
        assertThat(time.fault()).contains("day number");
    }

    @Test
    void yearlessStampsFollowTheirFile() {
        LineTime time = inField(DateOrder.UNKNOWN);
        assertThat(read(time, "Mar 21 12:00:00")).isEqualTo(seconds("2025-03-21T12:00"));
        assertThat(read(time, "Mar 21 12:00:01")).isEqualTo(seconds("2024-03-21T12:00:01"));
        assertThat(read(time, "Feb 29 01:00:00")).isEqualTo(seconds("2024-02-29T01:00"));
        assertThat(read(time, "Jan  1 01:00:00")).isEqualTo(seconds("2025-01-01T01:00"));
        time.begin(modifiedAt("2019-12-31T20:00:00Z"));
        assertThat(read(time, "Jan  1 01:00:00")).isEqualTo(seconds("2020-01-01T01:00"));
    }

    @Test
    void takesTheFirstStampOfALine() {
        LineTime time = inLine();
        assertThat(read(time, "INFO | jvm 1 | 2025/03/10 14:05:09 | expires 2031-01-01 00:00:00"))
                .isEqualTo(seconds("2025-03-10T14:05:09"));
        assertThat(read(time, "a 2025-03-10 14:05:09 -12 [11/Mar/2025:00:00:00 +0000]"))
                .isEqualTo(seconds("2025-03-10T14:05:09"));
        assertThat(read(time, "[31/Feb/2025:00:00:00 +0000] 2025-03-10 14:05:09"))
                .isEqualTo(NO_TIME);
        assertThat(time.fault()).contains("31/Feb/2025:00:00:00 +0000", "no possible date");
        assertThat(read(time, "/2025-03-10/ 12:00")).isEqualTo(NO_TIME);
        assertThat(time.fault()).contains("--time-field");
        parsing.timeFormat = "yyyyMMdd";
        assertThat(read(inLine(), "id=120250311 day=20250310")).isEqualTo(seconds("2025-03-10T00:00"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Mar 10 14:05:09 web app[1]:            | 2025-03-10T14:05:09
            <34>Mar  9 14:05:09 web                | 2025-03-09T14:05:09
            Mar 10 14:05:09 4711 web               | 2025-03-10T14:05:09
            [Mon Mar 10 14:05:09.123456 2014] [a]  | 2014-03-10T14:05:09
            2025/03/10 14:05:09 [error]            | 2025-03-10T14:05:09
            2025-03-10 9:05:09                     | 2025-03-10T09:05:09
            10-Mar-2025 14:05:09.123 INFO          | 2025-03-10T14:05:09
            13.03.2025 14:05                       | 2025-03-13T14:05
            "Mar 10, 2025 @ 10:00:01.000",         | 2025-03-10T10:00:01
            1741615509.123    45                   | 2025-03-10T14:05:09
            20250310T140509Z                       | 2025-03-10T14:05:09
            1741615509                             | 2031-01-01T00:00
            10.11.12.13:8080 - -                   | 2031-01-01T00:00
            20:30:40::1 00:11:22:33:44:55          | 2031-01-01T00:00
            """)
    void theStampAtTheStartWinsOverALaterDate(String start, String expected) {
        LineTime time = inLine();
        for (int round = 0; round < 2; round++) {
            assertThat(read(time, start + " expires 2031-01-01T00:00:00")).isEqualTo(seconds(expected));
            assertThat(read(time, start + " [01/Jan/2031:00:00:00 +0000]")).isEqualTo(seconds(expected));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"I0310 14:05:09.123", "14:05:09", "03-10 14:05:09", "25/03/10 14:05:09", "01/02/2025 14:05"})
    void aStampAtTheStartThatCannotBeReadGivesWayToNoOther(String start) {
        LineTime time = inLine();
        assertThat(read(time, start + " expires 2031-01-01T00:00:00")).isEqualTo(NO_TIME);
        assertThat(time.fault()).contains("'" + start + "'", "--time-format");
    }

    @Test
    void theFirstLinesSettleTheOrderOfTheirStamps() {
        assertThat(detailsOfLines("01/02/2025 14:05 a\n01/13/2025 14:05 b")).isEqualTo(DateOrder.MONTH_FIRST);
        assertThat(detailsOfLines("2025-03-10 14:05 a\n01/02/2025 14:05 b\n2025-03-10 14:06 c"))
                .isEqualTo(DateOrder.UNKNOWN);
        assertThatThrownBy(() -> detailsOfLines("01/02/2025 2:05 PM a")).hasMessageContaining("'d/M/yyyy h:mm a'");
    }

    private DateOrder detailsOfLines(String lines) {
        return new TimeDetection(Trial.formats(parsing), MARCH_2025)
                .dated(Dialect.LINES, Trial.head(lines))
                .dating
                .order;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            23:30:00.123 UTC      | 2025-03-11T08:30
            23:30:00 +00          | 2025-03-11T08:30
            20:30:00 -03          | 2025-03-11T08:30
            18:30:00 GMT-05:00    | 2025-03-11T08:30
            07:30:00 UTC+8        | 2025-03-10T08:30
            11:30:00 PM           | 2025-03-10T23:30
            11:30pm               | 2025-03-10T23:30
            12:30:00\u202FAM     | 2025-03-10T00:30
            11:30:00 PM +01:00    | 2025-03-11T07:30
            11:30:00 PM CET       | 2025-03-11T07:30
            23:30:00 +0800 CST    | 2025-03-11T00:30
            """)
    void whatFollowsAClockIsReadAlikeInALineAndInAField(String clock, String expected) {
        parsing.zone = ZoneId.of("Asia/Tokyo");
        LineTime time = inLine();
        for (String before : List.of("", "", "web1 ")) {
            read(time, "2025-03-10 " + clock.replaceFirst("[^\\d:.].*", "") + " x");
            assertThat(read(time, before + "2025-03-10 " + clock + " x")).isEqualTo(seconds(expected));
        }
        assertThat(read(inField(DateOrder.UNKNOWN), "2025-03-10 " + clock)).isEqualTo(seconds(expected));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                " INFO",
                " GET /",
                " -12",
                " +05ms",
                " -03.5",
                " pm-worker",
                " pm2",
                " EST=5",
                " utc",
                " Z",
                "\t-03"
            })
    void theNextWordOfALineIsNoPartOfItsStamp(String next) {
        parsing.zone = ZoneId.of("Asia/Tokyo");
        assertThat(read(inLine(), "2025-03-10 11:30:00" + next)).isEqualTo(seconds("2025-03-10T11:30"));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            Asia/Shanghai,   07, CST,  15:30
            America/Chicago, 01, CST,  15:30
            America/Chicago, 07, CDT,  15:30
            America/Chicago, 07, CST,  16:30
            America/Havana,  07, CDT,  15:30
            Asia/Kolkata,    07, IST,  15:30
            Europe/Dublin,   07, IST,  15:30
            Asia/Jerusalem,  01, IST,  15:30
            Europe/London,   07, BST,  15:30
            Europe/London,   07, GMT,  16:30
            Asia/Manila,     07, PST,  15:30
            UTC,             07, CEST, 13:30
            UTC,             07, PDT,  22:30
            Asia/Shanghai,   07, CDT,
            Europe/Berlin,   07, CST,
            UTC,             07, IST,
            Asia/Dhaka,      01, PST,
            """)
    void anAbbreviationMeansTheZoneThatUsesIt(ZoneId zone, String month, String name, String clock) {
        parsing.zone = zone;
        String day = "2025-" + month + "-10";
        for (String pattern : Arrays.asList(null, "yyyy-MM-dd HH:mm z", "yyyy-MM-dd HH:mm[:ss] z")) {
            parsing.timeFormat = pattern;
            for (LineTime time : List.of(inField(DateOrder.UNKNOWN), inLine())) {
                assertThat(read(time, day + " 15:30 " + name))
                        .as(pattern)
                        .isEqualTo(clock == null ? NO_TIME : seconds(day + "T" + clock));
                if (clock == null) {
                    assertThat(time.fault()).contains(name + ", which means different offsets", zone.getId());
                }
            }
        }
    }

    @Test
    void aPatternAlsoReadsTheIdOfAZone() {
        parsing.zone = ZoneId.of("UTC");
        parsing.timeFormat = "yyyy-MM-dd HH:mm z";
        assertThat(read(inField(DateOrder.UNKNOWN), "2025-07-10 15:30 Europe/Paris"))
                .isEqualTo(seconds("2025-07-10T13:30"));
    }

    @Test
    void settlesTheOrderOfDayAndMonthOrAsks() {
        assertThat(read(inField(detailsOf("01/02/2025", "13/02/2025")), "01/02/2025"))
                .isEqualTo(seconds("2025-02-01T00:00"));
        assertThat(read(inField(detailsOf("01/02/2025", "1/13/2025")), "01/02/2025"))
                .isEqualTo(seconds("2025-01-02T00:00"));
        assertThat(detailsOf("2025-01-02", "1741615509", "n/a")).isEqualTo(DateOrder.UNKNOWN);
        assertThatThrownBy(() -> detailsOf("3/10/2025 2:05 PM"))
                .hasMessageContainingAll("test.log", "--time-format 'd/M/yyyy h:mm a' or 'M/d/yyyy h:mm a'");
        assertThatThrownBy(() -> detailsOf("13.01.25 14:05:09", "01.13.25"))
                .hasMessageContaining("--time-format 'd.M.yy H:mm:ss'");
        LineTime unsettled = inField(DateOrder.UNKNOWN);
        assertThat(read(unsettled, "01/02/2025")).isEqualTo(NO_TIME);
        assertThat(unsettled.fault()).contains("--time-format");
    }

    private DateOrder detailsOf(String... values) {
        parsing.logFormat = "regex:(?P<time>.*)";
        return Trial.dated(String.join("\n", values), parsing).dating.order;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "%Y-%m-%d",
                "YYYY-MM-dd",
                "yyyy-mm-dd",
                "yyyy-MM-dd hh:mm",
                "HH:mm",
                "yyyy-MM-ddTHH",
                "d M 'y"
            })
    void refusesPatternsThatWouldMisread(String pattern) {
        parsing.timeFormat = pattern;
        assertThatThrownBy(() -> inField(DateOrder.UNKNOWN))
                .isInstanceOfSatisfying(
                        Failure.class,
                        failure -> assertThat(failure.exitStatus()).isEqualTo(2))
                .hasMessageContaining("--time-format");
    }
}
