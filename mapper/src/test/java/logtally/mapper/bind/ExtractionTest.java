package logtally.mapper.bind;

import static logtally.mapper.bind.Asking.COMBINED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import logtally.core.Failure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExtractionTest {
    @Test
    void makesFieldsOfNamedGroupsInAnyFormat() {
        String pattern = "~^/(?P<area>\\w+)/(?P<id>\\d+)(?P<rest>/.*)?";
        assertThat(new Asking("area", "id", "rest").extract("path" + pattern).keys(COMBINED))
                .containsExactly("u 17 -");
        assertThat(new Asking("id").extract("p" + pattern).keys("{\"p\":\"\\/u\\/8\"}", "{\"p\":\"/\"}", "{}"))
                .containsExactly("8", "-", "-");
        assertThat(new Asking("id").extract("p" + pattern).keys("n,p", "1,/u/9"))
                .containsExactly("9");
        assertThat(new Asking("id").extract("2" + pattern).keys("plain /u/5", "short"))
                .containsExactly("5", "-");
    }

    @Test
    void theFirstPatternThatGivesAValueCounts() {
        Asking asking = new Asking("who").extract("msg~for (?P<who>\\w+)", "msg~user=(?P<who>\\w+)");
        assertThat(asking.keys("{\"msg\":\"user=bo for ann\"}", "{\"msg\":\"user=bo\"}", "{\"msg\":\"x\"}"))
                .containsExactly("ann", "bo", "-");
    }

    @Test
    void feedsAndReadsOtherFields() {
        Asking asking = new Asking("subnet", "first")
                .extract("msg~from (?P<addr>\\S+)", "subnet~^(?P<first>\\d+)")
                .alias("client", "addr");
        assertThat(asking.keys("{\"msg\":\"from 192.0.2.9:22\"}")).containsExactly("192.0.2.0/24 192");
    }

    @Test
    void comesBeforeTheDataAsAnAliasDoes() {
        assertThat(new Asking("user").extract("path~/u/(?P<user>\\d+)").keys(COMBINED))
                .containsExactly("17");
        assertThat(new Asking("status").extract("message~(?P<status>\\d+)").keys(COMBINED))
                .containsExactly("502");
        assertThat(new Asking("id", "path")
                        .extract("path~(?P<path>/\\w+)/(?P<id>.*)")
                        .keys(COMBINED))
                .containsExactly("17 /u");
        assertThat(new Asking("route").extract("route~(?P<route>:\\w+)").keys(COMBINED))
                .containsExactly(":id");
    }

    @Test
    void namesTheMissingSource() {
        Asking asking = new Asking("id").extract("pth~(?P<id>\\d+)");
        assertThatThrownBy(() -> asking.detector().checkFields(List.of(asking.dialect(COMBINED))))
                .hasMessageContaining("nor 'pth' to extract it from; did you mean 'path'?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (?P<a>x)         | must be FIELD~RE
            path!~(?P<a>x)   | must be FIELD~RE
            path~(x)         | has no named group
            path~(?P<a>x     | bad pattern
            path~(?P<7>x)    | is a field's number
            path~(?P<ip>x)   | both an alias and a group
            path~(?P<at>x)   | --time-field cannot be 'at'
            """)
    void refusesWhatCouldGiveNoField(String extract, String message) {
        Asking asking = new Asking("path").alias("ip", "client").extract(extract);
        asking.query.parsing.timeField = "at";
        assertThatThrownBy(asking::detector).isInstanceOf(Failure.class).hasMessageContaining(message);
    }
}
