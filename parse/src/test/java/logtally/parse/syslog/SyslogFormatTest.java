package logtally.parse.syslog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import logtally.parse.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyslogFormatTest {
    private final Trial syslog = new Trial("syslog");

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            Mar  3 10:00:01 web sshd[42]: Failed: bad [x];                       web|sshd|42|Failed: bad [x]
            Mar 3 10:00:01 web postfix/smtpd[7]:;                                web|postfix/smtpd|7|-
            Mar 03 10:00:01.250 fe80:: kernel: [ 1.5] up;                        fe80::|kernel|-|[ 1.5] up
            Mar  3 10:00:01 web last message repeated 2 times;                   web|-|-|last message repeated 2 times
            <13>Mar  3 10:00:01 su: hello;                                       -|su|-|hello
            2025-03-03T10:00:01.123456+01:00 web CRON[9]: (root) CMD;            web|CRON|9|(root) CMD
            <34>1 2025-03-03T10:00:01Z web su - ID47 - \uFEFFfailed;             web|su|-|failed
            <34>1 2025-03-03T10:00:01Z web app 7 - [a b="] \\"["][c] [x] done;   web|app|7|[x] done
            <34>1 2025-03-03T10:00:01Z - - - - -;                                -|-|-|-
            """)
    void readsBothRfcs(String line, String fields) {
        assertThat(syslog.read("host,program,pid,message", line)).isEqualTo(fields);
        assertThat(syslog.time(line)).isEqualTo("2025-03-03T10:00:01");
    }

    @Test
    void aStampWithNoYearIsNotLaterThanItsFile() {
        assertThat(syslog.time("Dec 31 23:59:59 web a: b")).isEqualTo("2024-12-31T23:59:59");
    }

    @Test
    void namesTheFacilityAndSeverity() {
        assertThat(syslog.read(
                        "priority,facility,severity,msgid,structured_data,2", "<165>1 - web a 1 ID [x y=\"z\"] m"))
                .isEqualTo("165|local4|notice|ID|[x y=\"z\"]|web");
        assertThat(syslog.read("facility,severity,msgid", "Mar  3 10:00:01 web a: b"))
                .isEqualTo("-|-|-");
    }

    @Test
    void aRejectSaysWhatWasExpected() {
        assertThat(syslog.fault("\tat Main.java:3")).contains("a time", "at Main");
        assertThat(syslog.fault("<192>Mar  3 10:00:01 web a: b")).contains("priority", "'192>");
        assertThat(syslog.fault("Mar  3 10:00:01")).contains("host");
        assertThat(syslog.fault("<1>1 - web a 1 ID [x y=\"z] m")).contains("structured data");
    }

    @Test
    void anApplicationLogIsNotTakenForSyslog() {
        assertThat(Trial.formatOf("2025-03-03T10:00:01Z web cron[1]: a=1 b=2")).isEqualTo("logfmt in syslog");
        assertThat(Trial.formatOf("2025-03-03T10:00:01Z INFO main: started")).isEqualTo("app");
        assertThat(Trial.formatOf("2025-03-03T10:00:01Z [pool-1] main: started"))
                .isEqualTo("app");
        assertThat(Trial.formatOf("2025-03-03T10:00:01Z GET /a 200")).isEqualTo("app");
    }

    @Test
    void leavesATableThatStartsWithTimesToCsv() {
        String table = "time,host,message" + "\n2025-03-03T10:00:01Z,web,Error in module: cart".repeat(3);
        for (String separator : List.of(",", ", ", ";", "|")) {
            assertThat(Trial.formatOf(table.replace(",", separator))).isEqualTo("csv");
        }
        assertThat(Trial.formatOf(table.replace(",", "\t"))).isEqualTo("tsv");
        assertThat(Trial.formatOf("2025-03-03T10:00:01,123+01:00 web cron: started"))
                .isEqualTo("syslog");
    }
}
