package logtally.mapper.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.List;
import logtally.core.bytes.Span;
import org.junit.jupiter.api.Test;

class ByteMatcherTest {
    @Test
    void agreesWithRe2jOnValidText() {
        Samples samples = new Samples(1);
        int matches = 0;
        for (int round = 0; round < 4000; round++) {
            String pattern = samples.pattern();
            Pattern reference = Pattern.compile(pattern);
            ByteMatcher matcher = BytePattern.compile(pattern).matcher();
            for (int i = 0; i < 12; i++) {
                String text = samples.text();
                Span span = samples.embedded(text.getBytes(UTF_8));
                int at = text.offsetByCodePoints(0, i % 2 * samples.below(text.codePointCount(0, text.length()) + 1));
                Matcher expected = reference.matcher(text);
                assertThat(matcher.test(span.bytes, span.from, span.to))
                        .as("%s in %s", pattern, text)
                        .isEqualTo(expected.find());
                boolean found = matcher.find(span.bytes, span.from, span.to, offset(span, text, at));
                assertThat(found).as("%s in %s from %d", pattern, text, at).isEqualTo(expected.find(at));
                for (int group = 0; found && group <= reference.groupCount(); group++) {
                    assertThat(List.of(matcher.start(group), matcher.end(group)))
                            .as("group %d of %s in %s from %d", group, pattern, text, at)
                            .isEqualTo(List.of(
                                    offset(span, text, expected.start(group)),
                                    offset(span, text, expected.end(group))));
                }
                matches += found ? 1 : 0;
            }
        }
        assertThat(matches).isGreaterThan(5000);
    }

    private static int offset(Span span, String text, int index) {
        return index < 0 ? -1 : span.from + text.substring(0, index).getBytes(UTF_8).length;
    }
}
