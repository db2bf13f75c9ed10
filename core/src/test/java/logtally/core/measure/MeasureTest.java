package logtally.core.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Stream;
import logtally.core.Failure;
import logtally.core.query.Measure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MeasureTest {
    @Test
    void splitsAListOutsideConditions() {
        assertThat(Measure.parseList("sum:a, p99.9 : b,rate:path~a{1,2},b,p0:c,rate:s>=500,uniques:d"))
                .map(Measure::toString)
                .containsExactly("sum:a", "p99.9:b", "rate:path~a{1,2},b", "p0:c", "rate:s>=500", "uniques:d");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "", "sum", "sum: ", "avg:x", "p:x", "pNN:x", "p-1:x", "p1e1:x", "p.5:x", "p5.:x", "P50:x", "sum:x,"
            })
    void namesTheKindsWhenItKnowsNone(String list) {
        assertThatThrownBy(() -> Measure.parseList(list))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("mean:FIELD");
    }

    @ParameterizedTest
    @ValueSource(strings = {"p999:x", "p100.01:x", "rate:a=b,p101:x"})
    void percentilesEndAtAHundred(String list) {
        assertThatThrownBy(() -> Measure.parseList(list)).hasMessageContaining("p0 to p100");
    }

    @Test
    void takesFiftyMeasures() {
        assertThat(Measure.parseList("sum:x" + ",max:x".repeat(49))).hasSize(50);
        assertThatThrownBy(() -> Measure.parseList("sum:x" + ",max:x".repeat(50)))
                .hasMessageContaining("limit is 50");
    }

    @ParameterizedTest
    @CsvSource({
        "sum:a,sum : a,true", "p95:a,p95.0:a,true", "rate:s>=500,rate: s >= 500,true", "rate:s=x,rate:s = x,true",
        "sum:a,sum:b,false", "sum:a,mean:a,false", "p95:a,p99:a,false", "rate:s>=500,rate:s>500,false",
        "rate:s>=500,rate:s>=400,false", "rate:s~bot,rate:s~ bot,false"
    })
    void knowsTheSameMeasureInAnotherLayout(String left, String right, boolean same) {
        assertThat(Measure.parse(left).sameAs(Measure.parse(right))).isEqualTo(same);
    }

    @Test
    void tagsDiffer() {
        assertThat(Stream.of(MeasureKind.values()).map(kind -> kind.tag)).doesNotHaveDuplicates();
    }
}
