package logtally.parse.field;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import logtally.core.Failure;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.measure.Decimal;
import logtally.parse.Trial;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;
import logtally.parse.text.Values;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What must hold for every text format, whatever stands in a line. */
class MutatedLinesTest {
    private static final String TIME = "10/Mar/2025:10:00:01 +0000";
    private static final String COMBINED =
            "::1, 10.0.0.1 - a b [" + TIME + "] \"GET /\\x22?a HTTP/1.1\" 200 5 \"-\" \"x\\\"\" 1";
    private static final String W3C_FIELDS =
            "#Fields: date time cs-uri-stem cs-uri-query cs(User-Agent) cs-host time-taken";
    private static final byte[] TELLING_BYTES = "\"\"\\\\  \t[]<>:,-.=?/%+xu019\u0000\u00e9".getBytes(ISO_8859_1);
    private static final int MUTANTS = 3_000;

    static Stream<Arguments> formats() {
        return Stream.of(
                Arguments.of("common", COMBINED),
                Arguments.of("combined", COMBINED),
                Arguments.of("vcombined", "[::1]:80 " + COMBINED),
                Arguments.of(
                        "$remote_addr:$remote_port $http_user_agent $status $upstream_response_time $host$uri$is_args$args",
                        "::1:80 a b 200 0.1, - : 2 h/a?b"),
                Arguments.of(
                        "escape=none '\"$request\" $time_iso8601|$http_a|\"$http_b\"'",
                        "\"GET /\"\" 2025-03-10T10:00:01Z|a|\"b\""),
                Arguments.of("%{%b %e %T}t %u %D %U%q", "Mar  3 10:00:01 \"\" 1500 /a?b"),
                Arguments.of(
                        "alb",
                        "h2 2025-03-10T10:00:01Z lb [::1]:5 - 0.1 -1 2 200 - 1 2 \"GET http://a:80/b?c HTTP/2.0\" \"a\" - - - \"-\" \"d\" \"-\" 0"),
                Arguments.of("w3c", "2025-03-10 10:00:01 /a \"b \"\"c\" x+%20%2520 h:80 15"),
                Arguments.of("syslog", "<13>Mar  3 10:00:01 web a[1]: b"),
                Arguments.of("syslog", "<13>1 2025-03-10T10:00:01Z web a 1 - [b c=\"\\]\"] d"),
                Arguments.of("logfmt", "ts=2025-03-10T10:00:01Z a=\"b\\\"\\u00e9\" c d=null"),
                Arguments.of("regex:\\[(?P<time>.*)\\] \"(?P<request>.*?)\" (\\d+)?", COMBINED));
    }

    @ParameterizedTest
    @MethodSource("formats")
    void aLineIsReadTheSameWhateverIsAskedForAndWhateverStandsAroundIt(String format, String sample) {
        Trial askedNothing = trial(format);
        Trial askedAll = trial(format);
        Span clean = Span.of(sample);
        Set<String> names =
                askedAll.scanner.describe(clean.bytes, clean.from, clean.to).keySet();
        assertThat(names).as(askedAll.scanner::fault).isNotEmpty();
        List<Field> fields = names.stream().map(askedAll::field).toList();
        LineTime time = askedAll.scanner.time(TimeRules.PLAIN);
        time.begin(Trial.SOURCE);

        Random random = new Random(format.hashCode());
        int fitting = 0;
        for (int count = 0; count < MUTANTS; count++) {
            byte[] mutant = mutate(clean.toArray(), random);
            Span alone = Span.of(mutant);
            boolean fits = askedNothing.scanner.scan(alone.bytes, alone.from, alone.to);
            String reading = read(askedAll.scanner, fields, time, alone);
            assertThat(reading).as("%s", alone).startsWith(fits ? "fits" : "rejected: " + askedNothing.scanner.fault());
            assertThat(read(askedAll.scanner, fields, time, amidNoise(mutant, random)))
                    .as("%s", alone)
                    .isEqualTo(reading);
            fitting += fits ? 1 : 0;
        }
        assertThat(fitting).as("mutants that fit").isBetween(MUTANTS / 20, MUTANTS - MUTANTS / 20);
    }

    /** A format with fixed text at its start is cut slot by slot, with no shortcut. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            $remote_addr -            | ''   | ''                                  | ''
            $remote_addr $ident       | ''   | ' "$http_user_agent"'               | ' "Fern 1"'
            $host $remote_addr $ident | 'h ' | ' "$http_user_agent" $request_time' | ' "a" 0.5'
            """)
    void theShortcutFindsWhatTheSlotsFind(String start, String host, String end, String endOfLine) {
        String format =
                start + " $remote_user [$time_local] \"$request\" $status $body_bytes_sent \"$http_referer\"" + end;
        LineScanner quick = new Trial(format).scanner;
        LineScanner plain = new Trial("@" + format).scanner;
        byte[] sample = (host + "::1 - - [" + TIME + "] \"GET /a?b HTTP/1.1\" 200 5 \"-\"" + endOfLine).getBytes(UTF_8);
        Random random = new Random(1);
        for (int count = 0; count < MUTANTS; count++) {
            byte[] mutant = mutate(sample, random);
            Span line = amidNoise(mutant, random);
            ByteBuilder marked = new ByteBuilder().appendByte('@').append(mutant);
            assertThat(quick.describe(line.bytes, line.from, line.to))
                    .as("%s", line)
                    .isEqualTo(plain.describe(marked.bytes(), 0, marked.length()));
        }
    }

    @Test
    void aRequestIsPartedAsAPatternWouldPartIt() {
        Pattern whole = Pattern.compile("([A-Za-z0-9][\\w-]*) +([^ ].*?) +(HTTP/[^ ]+) *");
        Pattern old = Pattern.compile("([A-Z][A-Z_-]*) +(?!HTTP/[^ ]+ *$)([^ ].*?) *()");
        Field request = new Field();
        Random random = new Random(1);
        for (int count = 0; count < MUTANTS; count++) {
            String sample = count % 2 == 0 ? "GET /a HTTP/1.1" : "POST / HTTP/1.0";
            request.value.set(amidNoise(mutate(sample.getBytes(UTF_8), random), random));
            String text = request.value.toString();
            Matcher parts = whole.matcher(text).matches() ? whole.matcher(text) : old.matcher(text);
            int group = 1;
            for (RequestPart.Part part : RequestPart.Part.values()) {
                String expected = parts.matches() && !parts.group(group).isEmpty() ? parts.group(group) : "-";
                assertThat(new RequestPart(request, part).text())
                        .as("%s of '%s'", part, text)
                        .hasToString(expected);
                group++;
            }
        }
    }

    @Test
    void searchesByWordAgreeWithThoseByByte() {
        Random random = new Random(1);
        for (int count = 0; count < MUTANTS; count++) {
            Span text = amidNoise(mutate("1".repeat(random.nextInt(40)).getBytes(UTF_8), random), random);
            String chars = new String(text.toArray(), ISO_8859_1);
            assertThat(Values.find(text.bytes, text.from, text.to, '"') - text.from)
                    .isEqualTo((chars + '"').indexOf('"'));
            assertThat(Values.skipDigits(text.bytes, text.from, text.to))
                    .isEqualTo(text.to - chars.replaceFirst("^\\d*", "").length());
        }
    }

    /** At a cost that grew with the square of a line's length, this would not end. */
    @ParameterizedTest
    @MethodSource("formats")
    void aLongRunOfAnyPieceOfALineIsGotThrough(String format, String sample) {
        Trial trial = trial(format);
        Random random = new Random(sample.hashCode());
        for (String piece : List.of("\\", "\\\"", "\" ", " [", " [1", ", ", ":", " 200", "[a]")) {
            int at = random.nextInt(sample.length());
            String line = sample.substring(0, at) + piece.repeat(200_000 / piece.length()) + sample.substring(at);
            if (!trial.scan(line)) {
                assertThat(trial.scanner.fault()).isNotEmpty().hasSizeLessThan(400);
            }
        }
    }

    @Test
    void aMutatedFormatIsReadOrRefusedAsWrongUsage() {
        List<String> samples = List.of(
                "log_format a escape=json '$host$uri$is_args$args \"$request\" ' \"${status}\\t$time_local\"; # x",
                "LogFormat \"%h %u %t \\\"%r\\\" %>s %{X-A}i %{begin:%F %T}t.%{msec_frac}t %U%q %^FB\" a");
        Random random = new Random(1);
        int refused = 0;
        for (int count = 0; count < MUTANTS; count++) {
            String format = new String(mutate(samples.get(count % 2).getBytes(UTF_8), random), UTF_8);
            try {
                new Trial(format).scan(COMBINED);
            } catch (Failure failure) {
                assertThat(failure.exitStatus()).as(format).isEqualTo(2);
                refused++;
            }
        }
        assertThat(refused).isBetween(MUTANTS / 20, MUTANTS - MUTANTS / 20);
    }

    private static Trial trial(String format) {
        return format.equals("w3c") ? new Trial(format).after(W3C_FIELDS) : new Trial(format);
    }

    private static String read(LineScanner scanner, List<Field> fields, LineTime time, Span line) {
        if (!scanner.scan(line.bytes, line.from, line.to)) {
            return "rejected: " + scanner.fault();
        }
        StringBuilder reading = new StringBuilder("fits at ").append(time.seconds());
        Decimal number = new Decimal();
        for (Field field : fields) {
            reading.append('|').append(field.text());
            reading.append(field.number(field.text(), number) == Field.Numeric.NUMBER ? "=" + number : "");
        }
        return reading.toString();
    }

    private static byte[] mutate(byte[] line, Random random) {
        byte[] mutant = line;
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(mutant.length + 1);
            int end = Math.min(mutant.length, at + random.nextInt(8));
            ByteBuilder edited = new ByteBuilder().append(mutant, 0, at);
            switch (random.nextInt(8)) {
                case 0 -> {} // Cut short.
                case 1 -> edited.append(mutant, end, mutant.length);
                case 2 -> edited.append(mutant, at, end).append(mutant, at, mutant.length);
                default -> edited.appendByte(telling(random)).append(mutant, Math.min(end, at + 1), mutant.length);
            }
            mutant = edited.toArray();
        }
        return mutant;
    }

    private static Span amidNoise(byte[] line, Random random) {
        int from = random.nextInt(Long.BYTES);
        byte[] bytes = new byte[from + line.length + Bytes.SLACK];
        for (int at = 0; at < bytes.length; at++) {
            bytes[at] = telling(random);
        }
        System.arraycopy(line, 0, bytes, from, line.length);
        return new Span().set(bytes, from, from + line.length);
    }

    private static byte telling(Random random) {
        return TELLING_BYTES[random.nextInt(TELLING_BYTES.length)];
    }
}
