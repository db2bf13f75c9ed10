package logtally.parse.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneId;
import logtally.core.Failure;
import logtally.core.query.Parsing;
import logtally.parse.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TemplateFormatTest {
    private static final String LINE = "192.0.2.1 \"GET /a HTTP/1.1\" 200";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$remote_addr \"$request\" $status",
                "${remote_addr} \\\"$REQUEST\\\" $status\n",
                "'$remote_addr \"$request\" $status'",
                "\"$remote_addr \\\"$request\\\" $status\"",
                "\"$remote_addr \" '\"$request\" ' \"$status\"",
                "main '$remote_addr \"$request\" $status';",
                "escape=json $remote_addr \"$request\" $status",
                "  log_format  main escape=json '$remote_addr ' # who's there\r\n    '\"$request\" $status' ; # done",
                "log_format main\n'$remote_addr \"$request\" $status'",
                "%h \"%r\" %>s",
                "%a \\\"%r\\\" %s",
                "\"%h \\\"%r\\\" %>s\"",
                "\"%h \\\"%r\\\" %>s\" short",
                "LogFormat \"%h \\\n\\\"%!400,501r\\\" %>s\" short",
                "logformat '%h \"%r\" %>s'",
                "CustomLog ${APACHE_LOG_DIR}/access.log \"%h \\\"%r\\\" %>s\" env=!quiet"
            })
    void takesAFormatAsItStandsInTheConfig(String format) {
        assertThat(new Trial(format).read("client,path,status", LINE)).isEqualTo("192.0.2.1|/a|200");
    }

    @Test
    void quotesAroundSingleVariablesAreLogged() {
        assertThat(new Trial("\"$host\" \"$http_user_agent\"").read("1,2", "\"a\" \"b c\""))
                .isEqualTo("a|b c");
        assertThat(new Trial("\"%r\" %s").read("path", "\"GET /\" 200")).isEqualTo("/");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            $status$body_bytes_sent            | between status and body_bytes_sent
            $request $host $http_user_agent    | between request and http_user_agent
            $status ${host                     | no variable's name at '${host'
            $status $ x                        | no variable's name
            log_format main '$status           | quotes do not pair up
            log_format a escape=xml '$status'; | no escape=xml
            LogFormat "%h "%r" %s" x           | quotes do not pair up
            $status\\n$host                    | line break
            %h %Z                              | no directive '%Z'
            %h %{Referer                       | no directive
            %h %                               | no directive '%'
            %{%G}t                             | cannot read the %G
            100%%                              | no variables
            """)
    void refusesWhatItCannotRead(String format, String cause) {
        assertThatThrownBy(() -> new Trial(format))
                .isInstanceOfSatisfying(
                        Failure.class,
                        failure -> assertThat(failure.exitStatus()).isEqualTo(2))
                .hasMessageContaining("--log-format")
                .hasMessageContaining(cause);
    }

    @Test
    void refusesAFormatPastTheLimit() {
        assertThat(new Trial("$a ".repeat(1_000)).scanner.field("a_1000")).isNotNull();
        assertThatThrownBy(() -> new Trial("$a ".repeat(1_001))).hasMessageContaining("more than 1000 variables");
    }

    @Test
    void upstreamListsAreOneFieldAndTheirTimesAreSummed() {
        Trial trial = new Trial("$upstream_addr $upstream_response_time $upstream_status $request_time");
        String line = "10.0.0.1:80, 10.0.0.2:80 : unix:/a 0.2, - : 0.150 502, 502 : 200 0.360";
        assertThat(trial.read("1,2,3,duration", line))
                .isEqualTo("10.0.0.1:80, 10.0.0.2:80 : unix:/a|0.35|502, 502 : 200|0.360");
        assertThat(trial.number("upstream_response_time", line)).isEqualTo("0.35");
        assertThat(trial.number("upstream_response_time", "- -, - - 0.1")).isEqualTo("NO_VALUE");
        assertThat(trial.number("upstream_response_time", "- 1,5 - 0.1")).isEqualTo("TEXT");
        assertThat(new Trial("$upstream_response_time,$status").read("duration,status", "1, 2,200"))
                .isEqualTo("3|200");
    }

    @ParameterizedTest
    @CsvSource({"%D,1500,0.0015", "%D,2000000,2", "%D,0,0", "%{ms}T,1050,1.05", "%{us}T,7,0.000007", "%T,3,3"})
    void aDurationIsSecondsAsKeyAndAsNumber(String directive, String written, String seconds) {
        Trial trial = new Trial("%s " + directive);
        assertThat(trial.read("duration,2", "200 " + written)).isEqualTo(seconds + "|" + written);
        assertThat(trial.number("duration", "200 " + written)).isEqualTo(seconds);
    }

    @Test
    void namesApacheDirectivesAsNginxWould() {
        assertThat(new Trial("%{X-Id}i %{Content-Type}o %{sid}C %{SSL_PROTOCOL}x %s %>s 5%%")
                        .read(
                                "http_x_id,sent_http_content_type,cookie_sid,ssl_protocol,original_status,status",
                                "a b c d 302 200 5%"))
                .isEqualTo("a|b|c|d|302|200");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            $time_local                                | 03/Mar/2025:10:00:01 +0100
            $time_iso8601                              | 2025-03-03T10:00:01+01:00
            $msec                                      | 1740996001.250
            %t                                         | [03/Mar/2025:10:00:01 -0700]
            %{sec}t.%{msec_frac}t                      | 1740996001.250
            %{end:msec}t                               | 1740996001250
            %{usec}t                                   | 1740996001250000
            %{%Y-%m-%dT%H:%M:%S%z}t                    | 2025-03-03T10:00:01+0100
            %{%d/%m/%Y}t %{%T}t                        | 03/03/2025 10:00:01
            [%{%d/%b/%Y %T}t.%{msec_frac}t %{%z}t]     | [03/Mar/2025 10:00:01.250 +0100]
            %{%c}t                                     | Mon Mar  3 10:00:01 2025
            %{%A, %B %e %Y %r %Z}t                     | Monday, March  3 2025 10:00:01 AM UTC
            %{begin:%F %T}t %{end:%F %T}t              | 2025-03-03 10:00:01 2025-03-04 11:00:00
            """)
    void readsEverySpellingOfTheTime(String format, String written) {
        String status = format.contains("$") ? " $status" : " %s";
        assertThat(new Trial(format + status).time(written + " 200")).isEqualTo("2025-03-03T10:00:01");
        assertThat(new Trial(status.strip() + " " + format).time("200 " + written))
                .isEqualTo("2025-03-03T10:00:01");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            %{%F}t|%{%T}t;                         2025-03-03|18:00:01
            %{%T}t on %{%d/%m/%Y}t;                18:00:01 on 03/03/2025
            [%{%F %T}t] %h [%{%z}t];               [2025-03-03 10:00:01] ::1 [+0000]
            %{%z}t %>s %{%F}t %h %{%T}t;           -0100 200 2025-03-03 ::1 09:00:01
            %{%F}t|%{%I:%M:%S}t|%{%p}t|%{%Z}t;     2025-03-03|07:00:01|PM|JST
            %{%F}t|%{%T}t|%{end:%F}t|%{end:%T}t;   2025-03-03|18:00:01|2025-03-04|01:02:03
            %{%F}t %h %{%F %T}t;                   2025-03-03 ::1 2025-03-03 18:00:01
            [%{%F %T %Z}t];                        [2025-03-03 18:00:01 CST]
            [%{%F %T %Z}t];                        [2025-03-03 07:00:01 -03]
            [%{%c %Z}t];                           [Mon Mar  3 18:00:01 2025 CST]
            """)
    void joinsThePiecesOfATimeWhereverTheyStand(String format, String written) {
        Trial trial = new Trial(format + " %b", options -> options.zone = ZoneId.of("Asia/Shanghai"));
        assertThat(trial.time(written + " 5")).isEqualTo("2025-03-03T18:00:01");
    }

    @Test
    void piecesThatStandApartStayFieldsOfTheirOwn() {
        assertThat(new Trial("%{%F}t|%{%T}t|%>s").read("time_custom,time_custom_2,3", "2025-03-03|18:00:01|200"))
                .isEqualTo("2025-03-03|18:00:01|200");
    }

    @Test
    void theTimeMayBeAnyField() {
        Trial trial = new Trial("$msec $http_x_day", options -> {
            options.timeField = "http_x_day";
            options.timeFormat = "yyyyMMdd";
        });
        assertThat(trial.time("1740996001.250 20240229")).isEqualTo("2024-02-29T00:00");
    }

    @Test
    void aFormatWithNoTimeIsRefusedWhenOneIsNeeded() {
        Parsing.Builder options = new Parsing.Builder();
        options.logFormat = "$status";
        assertThatThrownBy(() -> Trial.dated("200", options))
                .hasMessageContaining("give --time-field with one of: status");
    }

    @Test
    void neighboursArePartedWhereTheSecondShowsItsStart() {
        assertThat(new Trial("\"%m %U%q %H\" %s").read("path,query,url,protocol", "\"GET /a b?c=/d HTTP/1.1\" 200"))
                .isEqualTo("/a b|c=/d|/a b?c=/d|HTTP/1.1");
        Trial nginx = new Trial("$scheme://$host$uri$is_args$args $status");
        assertThat(nginx.read("host,path,query", "https://example.com/a-?b 200"))
                .isEqualTo("example.com|/a-|b");
        assertThat(nginx.read("host,url,query", "https://example.com/a- 200")).isEqualTo("example.com|/a|-");
    }

    @Test
    void surplusSpacesGoToTheFieldThatUsuallyHasThem() {
        assertThat(new Trial("$http_user_agent $http_referer $status")
                        .read("agent,referer", "Fern/1.0 (a; b) /from 200"))
                .isEqualTo("Fern/1.0 (a; b)|/from");
        assertThat(new Trial("$http_referer $http_user_agent").read("agent", "- Fern/1.0 (a; b)"))
                .isEqualTo("Fern/1.0 (a; b)");
        assertThat(new Trial("$request $status $bytes_sent").read("path,bytes", "GET /top 100 songs HTTP/1.1 200 5"))
                .isEqualTo("/top 100 songs|5");
    }

    @Test
    void oneVariableTakesAWholePrefix() {
        assertThat(new Trial("$prefix nginx: $remote_addr \"$request\" $status")
                        .read("prefix,path", "Mar  3 10:00:01 web nginx: " + LINE))
                .isEqualTo("Mar  3 10:00:01 web|/a");
    }

    @Test
    void theSpacesOfAnUnquotedFieldAreLimited() {
        Trial trial = new Trial("$http_user_agent $status");
        assertThat(trial.read("status", "a ".repeat(200) + "a 404")).isEqualTo("404");
        assertThat(trial.fault("a ".repeat(201) + "a 404")).contains("status");
    }

    @Test
    void aLineWithTwoReadingsIsRejected() {
        assertThat(new Trial("$http_a $http_b $status").fault("x y z 200")).contains("status");
        assertThat(new Trial("$http_referer|$http_user_agent").fault("a|b|c"))
                .contains("after the format's last field");
        assertThat(new Trial("$status\\t$http_user_agent").fault("200\ta b\tc"))
                .contains("after the format's last field");
    }

    @Test
    void extraFieldsNeedAQuoteToShowWhereTheyStart() {
        assertThat(new Trial("$status $request_time").fault("200 512 0.003")).contains("' 0.003'");
        assertThat(new Trial("$status $bytes_sent").read("bytes", "200 512 \"-\""))
                .isEqualTo("512");
        assertThat(new Trial("$status \"$http_a\"").read("2", "200 \"a\" 0.003"))
                .isEqualTo("a");
    }

    @Test
    void anAddressMayHoldTheColonThatEndsIt() {
        assertThat(new Trial("$remote_addr:$remote_port $status").read("client,remote_port", "2001:0:1::7:443 200"))
                .isEqualTo("2001:0:1::7|443");
    }

    @Test
    void withoutEscapingBackslashesAndQuotesAreText() {
        assertThat(new Trial("log_format raw escape=none '\"$request\" $status \"$http_user_agent\"';")
                        .read("path,agent", "\"GET /\" x\\\" 200 \"a \"b\" \\x22\\\""))
                .isEqualTo("/\" x\\|a \"b\" \\x22\\");
    }

    @Test
    void theFirstFieldDoesNotSwallowALineThatWasCut() {
        String line = "web:443 ann lee [10/Mar/2025:10:00:01 +0000] \"GET /\" 200";
        Trial trial = new Trial("%v:%p %u %t \"%r\" %>s");

        assertThat(trial.read("host,user", line)).isEqualTo("web|ann lee");
        assertThat(trial.fault(line.replace(" 200", " 2") + line)).contains("status");
    }
}
