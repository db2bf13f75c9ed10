package logtally.parse.logfmt;

import static org.assertj.core.api.Assertions.assertThat;

import logtally.parse.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LtsvFormatTest {
    private static final String LINE = "time:[10/Mar/2025:10:00:01 +0000]\thost:192.0.2.1\treq:GET /a?x=1 HTTP/1.1"
            + "\tstatus:200\tsize:512\tua:Fern: 1\treqtime_microsec:250000\treqtime:0\tnote:null";

    private final Trial ltsv = new Trial("ltsv");

    @Test
    void theAdvisedLabelsGiveTheCommonNames() {
        assertThat(Trial.formatOf(LINE)).isEqualTo("ltsv");
        assertThat(ltsv.read("client,host,method,path,query,status,bytes,agent,duration,note,other", LINE))
                .isEqualTo("192.0.2.1|192.0.2.1|GET|/a|x=1|200|512|Fern: 1|0.25|null|-");
        assertThat(ltsv.time(LINE)).isEqualTo("2025-03-10T10:00:01");
    }

    @Test
    void aCommonNameWinsOverALabel() {
        assertThat(ltsv.read("path,raw.path,duration", LINE + "\tpath:/own\tduration:"))
                .isEqualTo("/a|/own|0.25");
        assertThat(ltsv.read("client,path,duration", "host:example.com\turi:/b?c\treqtime:0.5"))
                .isEqualTo("-|/b|0.5");
    }

    @Test
    void aCellWithNoLabelRejectsTheLine() {
        assertThat(ltsv.fault("a:1\tno label")).contains("'no label'");
        assertThat(ltsv.read("a", "a:1\t")).isEqualTo("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"from\tto\nid:1\tid:2\nid:3\tid:4", "10:00\t11:00", "http://a/\thttp://b/", "note: alone"})
    void tablesAndProseAreNotLtsv(String content) {
        assertThat(Trial.formatOf(content)).isNotEqualTo("ltsv");
    }
}
