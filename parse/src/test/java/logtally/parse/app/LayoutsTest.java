package logtally.parse.app;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import logtally.core.bytes.Span;
import logtally.core.input.Lines;
import logtally.core.query.Parsing;
import logtally.parse.Trial;
import logtally.parse.catalogue.Catalogue;
import logtally.parse.format.LogFormat;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.LineScanner;
import logtally.parse.template.Literal;
import logtally.parse.template.Slot;
import logtally.parse.template.Template;
import logtally.parse.template.TemplateMatcher;
import logtally.parse.template.ValueShape;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutsTest {
    private static final String JAVA = "2025-03-10 14:05:09,123 INFO [main] shop.Cart: open\n";

    static List<Layout> layouts() {
        return Layout.ALL;
    }

    /** A built-in format has one sample for each of its layouts, in their order. */
    private static String sampleOf(Layout layout) {
        int index = Layout.ALL.stream()
                .filter(other -> other.format.equals(layout.format))
                .toList()
                .indexOf(layout);
        return Catalogue.fileOf(layout.format).samples().get(index).text;
    }

    @ParameterizedTest
    @MethodSource("layouts")
    void eachSampleIsDetectedAsItsOwnRowAmongAllFormats(Layout layout) {
        String sample = sampleOf(layout);
        Dialect dialect = requireNonNull(Trial.detect(sample), sample);
        assertThat(Details.parse(dialect.details).layout).as(sample).isEqualTo(layout.spec.text);
        assertThat(dialect.format).isEqualTo(layout.format);

        AppLog log = new AppLog(sample, options -> options.logFormat = layout.format);
        if (layout.spec.text.contains("%m")) {
            assertThat(log.read("message")).containsExactly("the cart is open");
        }
        if (layout.spec.text.contains("%d") && !sample.startsWith("14:05")) {
            assertThat(log.read("time")).containsExactly("2025-03-10T14:05:09");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            2025-03-10 14:05:09,123 WARN [IPC Server [7] handler] a.B$C: x: [y] z => WARN|a.B$C|IPC Server [7] handler|x: [y] z
            2025-03-10 14:05:09,123 - INFO  [Peer[myid=3]/0:0:0:2181::Leader@7] - x => INFO|Leader|Peer[myid=3]/0:0:0:2181:|x
            [2025-03-10 14:05:09,123] INFO [Broker 0] changed (a.b) (kafka.Log) => INFO|kafka.Log|-|[Broker 0] changed (a.b)
            2025-03-10T14:05:09.123Z ERROR 1 --- [shop] [nio-8080-exec-1] [ab-cd] o.a.C.[.[/] : x : y => ERROR|o.a.C.[.[/]|nio-8080-exec-1|x : y
            2025-03-10 14:05:09.123  INFO [shop,ab,cd] 1 --- [           main] a.B : x => INFO|a.B|main|x
            E0310 14:05:09.123456       1 cart.go:17] "failed" err="x" => E|cart.go|1|"failed" err="x"
            [Mon Mar 10 14:05:09.123456 2025] [:trace3] [pid 7] (13)Denied: [client ::1:500] x => trace3|-|-|x
            W, [2025-03-10T14:05:09.123456 #7]  WARN -- shop: [id] x => WARN|shop|-|[id] x
            2025-03-10 14:05:09 CET ERROR:  no such table => ERROR|-|-|no such table
            2025-03-10T14:05:09Z INFO shop::cart: x => INFO|shop::cart|-|x
            2025-03-10 14:05:09,123 INFO shop.Cart - => INFO|shop.Cart|-|-
            """)
    void awkwardLinesGiveTheirParts(String line, String parts) {
        assertThat(new AppLog(line + " \nmore").read("level,logger,thread,message"))
                .containsExactly(parts);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            2025/03/10 14:05:09 listening on :80 => -|listening on :80
            2025-03-10 14:05:09 -5 degrees => -|-5 degrees
            2025-03-10 14:05:09 error.log is full => -|error.log is full
            2025-03-10 14:05:09 the error was => -|the error was
            2025-03-10 14:05:09, Info                  CBS    x => Info|CBS    x
            2025-03-10 14:05:09.123 +01:00 [INF] x => INF|x
            2025-03-10T14:05:09Z\terror\tcart.go:7\tx => error|cart.go:7\tx
            2025-03-10 14:05:09,123:DEBUG:x y => DEBUG|x y
            2025-03-10 14:05:09 level=warn msg=x => warn|level=warn msg=x
            [2025-03-10T14:05:09.123+0000][12][info][gc] x => info|[gc] x
            WARN[2025-03-10T14:05:09Z] x => WARN|x
            [GIN] 2025/03/10 - 14:05:09 | 200 | x => -|200 | x
            [10-Mar-2025 14:05:09] NOTICE: x => NOTICE|x
            20250310-14:5:9:79|Step|x => -|Step|x
            2025-03-10-14.05.09.123456 x => -|x
            2025 Mar 10 14:05:09 x => -|x
            10 Mar 14:05:09 x => -|x
            1741615509.123 x => -|x
            """)
    void anyOtherStampedLineGivesItsTimeLevelAndMessage(String line, String parts) {
        assertThat(new AppLog(line).read("time,level,message")).containsExactly("2025-03-10T14:05:09|" + parts);
    }

    @Test
    void aMessagesFirstWordIsNoLevelOrLogger() {
        AppLog log = new AppLog("""
                2025-03-10 14:05:09 error reading it
                2025-03-10 14:05:09 set it to DEBUG
                2025-03-10 14:05:09 INFO spawned: web
                2025-03-10 14:05:09 INFO exited: web
                2025-03-10 14:05:09 closing
                2025-03-10 14:05:09 done""");
        assertThat(log.read("level,logger")).containsExactly("-|-", "-|-", "INFO|-", "INFO|-", "-|-", "-|-");
    }

    @Test
    void linesOfOtherLayoutsAreRecordsOfTheirOwn() {
        AppLog log = new AppLog(JAVA.repeat(7) + """
                2025-03-11 01:00:00 WARN bare
                W0312 02:00:00.000000 1 a.go:1] glog
                25/03/13 03:00:00 ERROR Spark: order
                04:00:00.000 [main] DEBUG a.B - clock
                192.0.2.1 - - [14/Mar/2025:05:00:00 +0000] "GET / HTTP/1.1" 200 5
                {"ts":"2025-03-15T06:00:00Z","level":"warn"}
                a.BException: expired at 2031-01-01 00:00:00
                  2031-01-01 00:00:00 | a row
                00:11:22:33:44:55 is up""");
        assertThat(log.read("time,level").subList(6, 13))
                .containsExactly(
                        "2025-03-10T14:05:09|INFO",
                        "2025-03-11T01:00|WARN",
                        "2025-03-12T02:00|W",
                        "the time '25/03/13 03:00:00' could have its year at either end; give --time-format|ERROR",
                        "the time '04:00:00.000' has no date|DEBUG",
                        "2025-03-14T05:00|-",
                        "2025-03-15T06:00|warn");
        assertThat(log.read("level")).hasSize(13);
    }

    @Test
    void aBannerAndLongTracesDoNotHideTheLayout() {
        String trace = "a.BException: x\n" + "\tat a.B.c(B.java:1)\n".repeat(200);
        AppLog log = new AppLog("Starting, please wait\n" + " |_| art\n".repeat(30) + JAVA + trace + JAVA);
        assertThat(log.read("logger").subList(1, 3)).containsExactly("shop.Cart", "shop.Cart");
    }

    @Test
    void otherKindsOfFileAreLeftAlone() {
        assertThat(Trial.formatOf("text,count\n"
                        + JAVA.replace("09,123", "09").replace("\n", ",5\n").repeat(3)))
                .isEqualTo("csv");
        assertThat(Trial.formatOf("time=2025-03-10T14:05:09Z level=info")).isEqualTo("logfmt");
        assertThat(Trial.formatOf("web 2025-03-10 14:05:09 x\n".repeat(3) + JAVA))
                .isEqualTo("none");
        assertThat(Trial.formatOf("2025-03-10 14:05:09 x\n" + "prose\n".repeat(20)))
                .isEqualTo("none");
        assertThat(Trial.formatOf("1741615509 x")).isEqualTo("none");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "09/03/25 14:05:09 INFO A: x\n10/03/25 14:05:09 INFO A: x",
                "28/03/25 14:05:09 INFO A: x",
                "03/13/25 14:05:09 INFO A: x"
            })
    void sparksLayoutWithTheYearLastIsNotMisread(String content) {
        assertThat(new AppLog(content).read("time")).allMatch(time -> time.contains("either end"));
    }

    @Test
    void theHeadOrAnOptionSettlesTheOrderOfDayAndMonth() {
        assertThat(new AppLog("[04.03 10:00:00] x\n[04.27 10:00:00] x").read("time"))
                .startsWith("2025-04-03T10:00");
        assertThatThrownBy(() -> new AppLog("[04.03 10:00:00] x"))
                .hasMessageContaining("'d.M H:mm:ss' or 'M.d H:mm:ss'");
        assertThat(new AppLog("10/03/25 14:05:09 INFO A: x", options -> options.timeFormat = "dd/MM/yy HH:mm:ss")
                        .read("time,logger"))
                .containsExactly("2025-03-10T14:05:09|A");
    }

    @Test
    void aRecordIsReadTheSameWhateverCameBeforeOrStandsAround() {
        Random random = new Random(13);
        String telling = "  []():-.,/#@\t\n\r019TZIé";
        for (Layout layout : Layout.ALL) {
            String sample = sampleOf(layout);
            Details details = new Details();
            details.layout = layout.spec.text;
            LogFormat format = Trial.formats(new Parsing.Builder()).named(layout.format);
            LineScanner used = format.scanner(details.toString());
            Span clean = Span.of(sample);
            for (int count = 0; count < 40; count++) {
                StringBuilder mutant = new StringBuilder(sample);
                mutant.setCharAt(random.nextInt(mutant.length()), telling.charAt(random.nextInt(telling.length())));
                mutant.setLength(random.nextBoolean() ? mutant.length() : 1 + random.nextInt(mutant.length()));
                Span alone = Span.of(mutant.toString());
                Span amid = Span.of("1" + mutant + sample.substring(mutant.length()) + "1] x");
                used.scan(clean.bytes, 0, clean.to);
                assertThat(used.describe(amid.bytes, 1, 1 + alone.to))
                        .as("%s", mutant)
                        .isEqualTo(format.scanner(details.toString()).describe(alone.bytes, 0, alone.to));
                assertThat(boundsOf(layout, mutant + "\r\n" + sample, false))
                        .as("%s", mutant)
                        .isEqualTo(boundsOf(layout, mutant + "\r\n" + sample, true));
            }
        }
    }

    /** The values that the matcher finds: by its straight pass where that serves, or by trial alone. */
    private static List<String> boundsOf(Layout layout, String record, boolean byTrial) {
        Template template = layout.parsed();
        Slot[] slots = IntStream.range(0, template.variables.size())
                .mapToObj(index -> new LoggerSlot(template, index, true))
                .toArray(Slot[]::new);
        TemplateMatcher matcher =
                new TemplateMatcher(new Literal(""), slots, slots.length, Template.Extras.NONE, null, 2000);
        Span text = Span.of(record);
        boolean severalLines = template.variables.stream().anyMatch(variable -> variable.shape == ValueShape.LINE_END);
        boolean fits = (byTrial && !severalLines)
                ? matcher.opens(text.bytes, 0, Lines.endOfFirst(text.bytes, 0, text.to), slots.length)
                : matcher.match(text.bytes, 0, text.to);
        return IntStream.range(0, fits ? slots.length : 0)
                .mapToObj(slot -> matcher.value(slot, new Span())
                        .toString()
                        .lines()
                        .findFirst()
                        .orElse("")
                        .strip())
                .toList();
    }
}
