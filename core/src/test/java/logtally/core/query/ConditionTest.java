package logtally.core.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import logtally.core.Failure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConditionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            status=404       | status     | EQUALS   | 404
            'status != 404 ' | status     | DIFFERS  | 404
            a<1              | a          | BELOW    | 1
            a<= -1.5         | a          | AT_MOST  | -1.5
            a>1e3            | a          | ABOVE    | 1e3
            7>=500           | 7          | AT_LEAST | 500
            agent~ bot       | agent      | MATCHES  | ' bot'
            url!~a=b         | url        | LACKS    | a=b
            url=/?a>=b       | url        | EQUALS   | /?a>=b
            user=            | user       | EQUALS   | ''
            a = =b           | a          | EQUALS   | =b
            Time Taken>1     | Time Taken | ABOVE    | 1
            not = 1          | not        | EQUALS   | 1
            `a=b`="x ""y"" " | a=b        | EQUALS   | 'x "y" '
            m~"GET /a" 200   | m          | MATCHES  | "GET /a" 200
            cs(Referer)=:)   | cs(Referer)| EQUALS   | :)
            """)
    void splitsAtTheFirstOperator(String text, String field, Comparison.Operator operator, String value) {
        assertThat(Condition.parse(text).comparisons)
                .singleElement()
                .extracting(read -> List.of(read.field, read.operator, read.value))
                .isEqualTo(List.of(field, operator, value));
    }

    private static String tree(Condition condition) {
        if (condition.parts.isEmpty()) {
            return condition.comparisons.get(0).field + ":" + condition.comparisons.get(0).value;
        }
        return condition.parts.stream().map(ConditionTest::tree).collect(joining(";", condition.kind + "{", "}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '^', textBlock = """
            a=1 or b=2 AND not c=3            # OR{a:1;AND{b:2;NOT{c:3}}}
            (a=1 or b=2)and(c=3)              # AND{OR{a:1;b:2};c:3}
            Not(a=1 and b=2)                  # NOT{AND{a:1;b:2}}
            m=timed out or refused            # m:timed out or refused
            m=up or down  or  not (x=1)       # OR{m:up or down;NOT{x:1}}
            m="a or b=c" or m='x)'            # OR{m:a or b=c;m:x)}
            (m=Mozilla (X11) or m~\\)[)]) and u= # AND{OR{m:Mozilla (X11);m:\\)[)]};u:}
            s in 5xx or b>1MB                 # OR{s:5xx;b:1MB}
            (s not in (1, "a or b=)")) or u=  # OR{s:(1, "a or b=)");u:}
            u= or Time in ms>1                # OR{u:;Time in ms:1}
            color=orange android=1            # color:orange android=1
            """)
    void joinsWithTheUsualPrecedence(String text, String tree) {
        Condition condition = Condition.parse(text);
        assertThat(tree(condition)).isEqualTo(tree);
        assertThat(tree(Condition.parse(condition.toString()))).isEqualTo(tree);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "status",
                "=404",
                " =404",
                "!=404",
                ">=500",
                "a==1",
                "a=>1",
                "a=~x",
                "a>",
                "a>=5xx",
                "a<>1",
                "a!==1",
                "()",
                "not",
                "(a=1))",
                "a=\"x\" or",
                "a>1 and"
            })
    void refusesWhatWouldBeMisread(String text) {
        assertThatThrownBy(() -> Condition.parse(text))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("'" + text + "'");
    }

    @Test
    void anErrorPointsAtItsPlace() {
        assertThatThrownBy(() -> Condition.parse("a=1 and (b=2 or c=3"))
                .hasMessageEndingWith("never closed\n  a=1 and (b=2 or c=3\n          ^");
        assertThatThrownBy(() -> new Let("x=round(a,1,2)")).hasMessageEndingWith("\n  x=round(a,1,2)\n    ^");
    }

    @Test
    void nestingIsLimitedAndLengthIsNot() {
        assertThat(Condition.parse("(".repeat(50) + "a=1" + ")".repeat(50)).comparisons)
                .hasSize(1);
        assertThat(Condition.parse("a in 1 or ".repeat(20_000) + "a=1").comparisons)
                .hasSize(20_001);
        for (String deep : List.of("(".repeat(100_000) + "a=1", "not ".repeat(100_000) + "a=1")) {
            assertThatThrownBy(() -> Condition.parse(deep)).hasMessageContaining("more than 50 levels");
        }
        for (String deep : List.of("(".repeat(100_000), "-".repeat(100_000), "a+".repeat(100_000))) {
            assertThatThrownBy(() -> new Let("x=" + deep + "1")).hasMessageContaining("more than 50 levels");
        }
    }

    @Test
    void anyFieldAndValueCanBeWrittenAndReadBack() {
        List<String> pieces =
                List.of("a", "1", " ", "\"", "'", "`", "(", ")", "=", "~", ",", " or ", "not", " in ", "\\");
        Random random = new Random(1);
        Supplier<String> text = () -> random.ints(1 + random.nextInt(4), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(joining());
        for (int round = 0; round < 5000; round++) {
            Comparison written = Comparison.of(text.get(), Comparison.Operator.EQUALS, text.get());
            String one = written.field + ":" + written.value;
            assertThat(tree(Condition.parse("(" + written + " and " + written + ")")))
                    .isEqualTo("AND{" + one + ";" + one + "}");
        }
    }
}
