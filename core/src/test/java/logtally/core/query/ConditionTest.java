package logtally.core.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import logtally.core.Failure;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConditionTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "status=404|status|EQUALS|404", "status != 404 |status|DIFFERS|404", "a<1|a|BELOW|1",
                        "a<= -1.5|a|AT_MOST|-1.5",
                "a>1e3|a|ABOVE|1e3", "7>=500|7|AT_LEAST|500", "agent~ bot|agent|MATCHES|' bot'",
                        "url!~a=b|url|LACKS|a=b",
                "url=/?a>=b|url|EQUALS|/?a>=b", "user=|user|EQUALS|''", "a = =b|a|EQUALS|=b",
                        "Time Taken>1|Time Taken|ABOVE|1"
            })
    void splitsAtTheFirstOperator(String text, String field, Condition.Operator operator, String value) {
        Condition condition = Condition.parse(text);
        assertThat(List.of(condition.field, condition.operator, condition.value))
                .containsExactly(field, operator, value);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "", "status", "=404", " =404", "!=404", ">=500", "a==1", "a=>1", "a=~x", "a>", "a>=5xx", "a<>1", "a!==1"
            })
    void refusesWhatWouldBeMisread(String text) {
        assertThatThrownBy(() -> Condition.parse(text))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("'" + text + "'");
    }
}
