package logtally.nightly.config;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logtally.core.Failure;
import logtally.core.query.Alarm;
import logtally.core.query.Comparison;
import logtally.core.query.Condition;
import logtally.core.query.Measure;
import logtally.job.options.Option;

/**
 * Rewrites a report definition that version 0.1.0 stored, so that it means the same in today's syntax. In 0.1.0 a
 * condition was one comparison up to the end of its text, with no quoting, and {@code min:time} and {@code max:time}
 * measured a number.
 */
public final class ReleasedWords {
    private static final Pattern TIME = Pattern.compile("^(\\s*(?:min|max)\\s*:\\s*)time(?=\\s*(?:$|[<>=!]))");
    private static final Pattern OF_CONDITION = Pattern.compile("(?s)(\\s*(?:rate|count)\\s*:)(.*)");

    /** A field with no list after it, an operator that compares text, and a value. */
    private static final Pattern OF_TEXT = Pattern.compile("(?is)((?:(?!\\sin[\\s(])[^=<>~])+?)(!?[=~])(.*)");

    private ReleasedWords() {}

    /** Takes and gives {@link ReportDefinition#words}. */
    public static List<String> respelled(List<String> words) {
        List<String> respelled = new ArrayList<>(words);
        for (int at = 1; at + 1 < words.size(); ) {
            Option option = Option.spelled(words.get(at));
            String value = words.get(at + 1);
            if (option == Option.WHERE) {
                respelled.set(at + 1, condition(value));
            } else if (option == Option.MEASURE) {
                respelled.set(
                        at + 1,
                        Measure.split(value).stream()
                                .map(ReleasedWords::measure)
                                .collect(joining(",")));
            } else if (option == Option.SORT) {
                respelled.set(at + 1, measure(value));
            } else if (option == Option.FAIL_IF) {
                String subject = new Alarm(value).subject;
                respelled.set(at + 1, value.replace(subject, measure(subject)));
            }
            at += option == null ? words.size() : 1 + option.arity();
        }
        return respelled;
    }

    private static String measure(String text) {
        Matcher parts = OF_CONDITION.matcher(text);
        return parts.matches()
                ? parts.group(1) + condition(parts.group(2))
                : TIME.matcher(text).replaceFirst("$1raw.time");
    }

    private static String condition(String text) {
        Matcher parts = OF_TEXT.matcher(text);
        if (!parts.matches()) {
            return text;
        }
        String value = parts.group(1).endsWith(" ") ? parts.group(3).strip() : parts.group(3);
        Comparison meant = Comparison.of(parts.group(1).strip(), Comparison.Operator.spelled(parts.group(2)), value);
        return readsAs(text, meant) ? text : meant.toString();
    }

    private static boolean readsAs(String text, Comparison meant) {
        try {
            Condition read = Condition.parse(text);
            Comparison first = read.comparisons.get(0);
            return read.parts.isEmpty() && first.field.equals(meant.field) && first.value.equals(meant.value);
        } catch (Failure refused) {
            return false;
        }
    }
}
