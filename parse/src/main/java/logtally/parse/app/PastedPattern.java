package logtally.parse.app;

import static logtally.parse.text.Values.isLetter;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logtally.parse.template.Template;

/** Tells a value of {@code --log-format} that is an application's pattern, and takes it out of its line of config. */
final class PastedPattern {
    private static final int MAX_LENGTH = 10_000;
    /** Neither Apache nor HAProxy has these. Apache's {@code %n} and {@code %c} come after an argument in braces. */
    private static final List<String> OWN_WORDS = List.of("d", "date", "n", "c", "msg", "message", "level", "logger");

    private static final List<String> MESSAGES_AND_LEVELS = List.of("m", "msg", "message", "p", "le", "level");

    private PastedPattern() {}

    static boolean isUsedIn(String option) {
        if (PythonSyntax.isUsedIn(option)) {
            return true;
        }
        List<String> words = conversionWords(option);
        return !Collections.disjoint(words, OWN_WORDS) && !Collections.disjoint(words, MESSAGES_AND_LEVELS);
    }

    private static List<String> conversionWords(String option) {
        List<String> words = new ArrayList<>();
        for (int at = option.indexOf('%'); at >= 0; at = option.indexOf('%', at)) {
            int start = at + 1;
            while (start < option.length() && "-.<>!,0123456789".indexOf(option.charAt(start)) >= 0) {
                start++;
            }
            at = start;
            while (at < option.length() && isLetter(option.charAt(at))) {
                at++;
            }
            words.add(option.substring(start, at));
            if (at == start && option.startsWith("{", at)) { // As in Apache's %{%d/%m/%Y}t.
                at = Math.max(at, option.indexOf('}', at));
            } else if (at == start && option.startsWith("%", at)) {
                at++;
            }
        }
        return words;
    }

    static String patternOf(String option) {
        if (option.length() > MAX_LENGTH) {
            throw Template.refusal("the pattern is longer than " + MAX_LENGTH + " characters; shorten it");
        }
        String text = option.strip();
        Matcher xml = Pattern.compile("(?is)<pattern>(.*)</pattern>|<\\w+\\s[^<]*?(?:pattern|value)=\"([^\"]*)\".*>")
                .matcher(text);
        if (xml.matches()) {
            return Objects.toString(xml.group(1), xml.group(2))
                    .strip()
                    .replace("&lt;", "<")
                    .replace("&gt;", ">")
                    .replace("&quot;", "\"")
                    .replace("&amp;", "&");
        }
        String value = text.replaceFirst("(?i)^(?:[\\w.]*pattern[\\w.]*|[\"']?format[\"']?)\\s*[=:]\\s*", "");
        Matcher quoted = Pattern.compile("(?s)\"([^\"]*)\",?|'([^']*)',?").matcher(value);
        return quoted.matches() ? Objects.toString(quoted.group(1), quoted.group(2)) : value;
    }
}
