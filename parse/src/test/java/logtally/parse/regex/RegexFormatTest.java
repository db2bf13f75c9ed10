package logtally.parse.regex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import logtally.core.bytes.Span;
import logtally.core.query.Parsing;
import logtally.parse.Trial;
import logtally.parse.detect.RecordScanner;
import logtally.parse.spi.LineTime;
import org.junit.jupiter.api.Test;

class RegexFormatTest {
    @Test
    void groupsAreFieldsByNameAndNumber() {
        Trial trial = new Trial("regex:(?P<level>[A-Z]+) (\\d+)ms(?: for (?P<user>\\S*))?");
        assertThat(trial.read("level,2,user", "x WARN 12ms for åsa")).isEqualTo("WARN|12|åsa");
        assertThat(trial.read("user", "INFO 1ms")).isEqualTo("-");
        assertThat(trial.read("user", "INFO 1ms for ")).isEqualTo("-");
        assertThat(trial.fault("nothing")).contains("does not match 'nothing'");
        assertThat(trial.scanner.field("path")).isNull();
    }

    @Test
    void aRequestGivesItsParts() {
        assertThat(new Trial("regex:<(?P<request>.*)>").read("method,path", "<GET /a?b HTTP/1.1>"))
                .isEqualTo("GET|/a");
    }

    @Test
    void theTimeIsInAGroupOrElseAnywhereInTheLine() {
        String line = "2024-01-01T00:00:01Z 2025-03-10 at 10:00:01";
        assertThat(new Trial("regex: (?P<date>\\S+) at (?P<time>.*)").time(line))
                .isEqualTo("2025-03-10T10:00:01");
        assertThat(new Trial("regex: (?P<ts>\\S+)").time(line)).isEqualTo("2025-03-10T00:00");
        assertThat(new Trial("regex:(at)").time(line)).isEqualTo("2024-01-01T00:00:01");
    }

    @Test
    void datesMustShowTheirOrder() {
        Parsing.Builder options = new Parsing.Builder();
        options.logFormat = "regex:(?P<date>.+)";
        assertThatThrownBy(() -> Trial.dated("03/04/2025", options)).hasMessageContaining("--time-format");

        RecordScanner scanner = Trial.formats(options).scanner(Trial.dated("03/04/2025\n13/04/2025", options));
        LineTime time = scanner.time();
        Span line = Span.of("03/04/2025");
        assertThat(scanner.scan(line.bytes, line.from, line.to)).isTrue();
        assertThat(Trial.clock(time)).isEqualTo("2025-04-03T00:00");
    }

    @Test
    void refusesAPatternWithNoGroupsOrBadSyntax() {
        assertThatThrownBy(() -> new Trial("regex:\\d+")).hasMessageContaining("no groups");
        assertThatThrownBy(() -> new Trial("regex:(a")).hasMessageContaining("bad pattern");
    }
}
