package logtally.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import logtally.core.query.Measure;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sum:bytes            | 0                     | 0 B
            sum:bytes            | 999                   | 999 B
            sum:bytes            | 999500                | 1 MB
            mean:body_bytes_sent | 14234.5               | 14.2 kB
            sum:sc-bytes         | 1234000000000000000000 | 1,230 EB
            distinct:bytes       | 1234                  | 1,234
            uniques:client       | 1234                  | ≈1,234
            p95:duration         | 0                     | 0 ms
            p95:duration         | 0.000045              | 45 µs
            p95:duration         | 0.9996                | 1 s
            max:request_time     | 61.25                 | 61.3 s
            sum:duration         | 150                   | 2.5 min
            sum:duration         | 9000000               | 2,500 h
            sum:duration_ms      | 1500                  | 1,500
            sum:price            | -123456.789012        | -123,456.789012
            rate:status>=500     | 0                     | 0.0%
            rate:status>=500     | 0.000001              | <0.1%
            rate:status>=500     | 0.1234                | 12.3%
            rate:status>=500     | 0.999999              | >99.9%
            rate:status>=500     | 1                     | 100.0%
            """)
    void measuresReadInTheirUnits(String measure, BigDecimal value, String expected) {
        assertThat(Unit.of(Measure.parse(measure)).write(value)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1000    | ±0%
            1004    | ±0%
            1994    | +99%
            1996    | 2.0×
            9960    | 10×
            1234000 | 1,234×
            500     | −50%
            1       | −99%
            0       | −100%
            """)
    void changesFromAThousand(double now, String expected) {
        assertThat(Numbers.change(now, 1000)).isEqualTo(expected);
    }
}
