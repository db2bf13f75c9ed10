package logtally.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import logtally.core.bytes.Span;
import logtally.pattern.LineSearch.Strategy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LineSearchTest {
    private static final int TINY_MEMORY = 1000;

    @ParameterizedTest
    @EnumSource(Strategy.class)
    void everyStrategyAgreesWithTheMatcher(Strategy strategy) {
        Samples samples = new Samples(2);
        int blocksSearchedThatWay = 0;
        for (int round = 0; round < 900; round++) {
            BytePattern pattern = BytePattern.compile(samples.pattern());
            ByteMatcher reference = pattern.matcher();
            LineSearch search = new LineSearch(pattern.program(), round % 4 == 0 ? TINY_MEMORY : Dfa.DEFAULT_MEMORY);
            for (int blocks = 0; blocks < 2; blocks++) {
                Span block = samples.block(round % 50 == 0 ? 600 : 1 + samples.below(20));
                search.begin(block.bytes, block.from, block.to, strategy);
                blocksSearchedThatWay += search.strategy() == strategy ? 1 : 0;
                for (Samples.Line line : Samples.linesOf(block)) {
                    boolean expected = reference.find(block.bytes, line.from(), line.to(), line.from());

                    assertThat(search.matchesLine(line.from(), line.to()))
                            .as("%s in %s", pattern, line)
                            .isEqualTo(expected);
                }
            }
        }
        assertThat(blocksSearchedThatWay).isGreaterThan(1200);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            spider|crawler;      PREFILTER
            (?i).*timeout.*;     PREFILTER
            \\w+@example;        PREFILTER
            ошибка;              PREFILTER
            ^\\d+ ;              LINE_BY_LINE
            \\[info;             LINE_BY_LINE
            [a-z]{9}\\d|\\d{6};  LANES
            """)
    void settlesOnTheStrategyThatSuitsThePatternAndTheText(String pattern, Strategy expected) {
        Span block = Span.of(("17 [info] " + "the worker took 250 ms over job 12, ".repeat(6) + "\n").repeat(500));
        LineSearch search = new LineSearch(BytePattern.compile(pattern).program(), Dfa.DEFAULT_MEMORY);
        for (int blocks = 0; blocks < 5; blocks++) {
            search.begin(block.bytes, block.from, block.to);
            Samples.linesOf(block).forEach(line -> search.matchesLine(line.from(), line.to()));
        }
        assertThat(search.strategy()).isEqualTo(expected);
    }
}
