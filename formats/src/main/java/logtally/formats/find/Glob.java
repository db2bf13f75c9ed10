package logtally.formats.find;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The syntax of globs: {@code * ? [a-z] [!a-z]} within a name, and braces around alternatives. The JDK's glob matcher
 * refuses nested braces, takes a backslash for an escape, and in cron's locale cannot be given a name that is not ASCII.
 */
final class Glob {
    private Glob() {}

    /** The place of the first character that may have a meaning, or -1. */
    static int firstSpecial(String text) {
        for (int at = 0; at < text.length(); at++) {
            if ("*?[{".indexOf(text.charAt(at)) >= 0) {
                return at;
            }
        }
        return -1;
    }

    /** The pattern with each alternative of the first group that opens before {@code end}; none if there is no group. */
    static List<String> alternatives(String pattern, int end) {
        for (int open = pattern.indexOf('{'); open >= 0 && open < end; open = pattern.indexOf('{', open + 1)) {
            List<String> choices = new ArrayList<>();
            int close = readGroup(pattern, open, choices);
            if (close >= 0 && choices.size() > 1) {
                String before = pattern.substring(0, open);
                choices.replaceAll(choice -> before + choice + pattern.substring(close + 1));
                return choices;
            }
        }
        return List.of();
    }

    /** Collects a group's choices, and returns the place of its closing brace, or -1. */
    private static int readGroup(String pattern, int open, List<String> choices) {
        int depth = 0;
        int from = open + 1;
        for (int at = from; at < pattern.length(); at++) {
            char c = pattern.charAt(at);
            if (depth == 0 && (c == ',' || c == '}')) {
                choices.add(pattern.substring(from, at));
                from = at + 1;
            }
            depth += c == '{' ? 1 : c == '}' ? -1 : 0;
            if (depth < 0) {
                return at;
            }
        }
        return -1;
    }

    /** For one name, with no braces. A star commits to its first fit, so a name never makes the match exponential. */
    static Pattern compile(String glob) {
        StringBuilder regex = new StringBuilder("(?:");
        int at = 0;
        while (at < glob.length()) {
            int first = at + (glob.startsWith("[!", at) || glob.startsWith("[^", at) ? 2 : 1);
            int close = glob.charAt(at) == '[' ? glob.indexOf(']', first + 1) : -1;
            int character = glob.codePointAt(at);
            if (close >= 0) {
                regex.append(first == at + 1 ? "[" : "[^")
                        .append(ranges(glob.substring(first, close)))
                        .append(']');
            } else {
                regex.append(character == '*' ? ")(?>.*?" : character == '?' ? "." : escape(character));
            }
            at = close >= 0 ? close + 1 : at + Character.charCount(character);
        }
        return Pattern.compile(regex + "\\z)", Pattern.DOTALL);
    }

    /** Starts with NUL, which no name holds, so that a set of backward ranges is valid and matches nothing. */
    private static String ranges(String set) {
        StringBuilder ranges = new StringBuilder(escape(0));
        int[] characters = set.codePoints().toArray();
        int at = 0;
        while (at < characters.length) {
            int last = at + 2 < characters.length && characters[at + 1] == '-' ? at + 2 : at;
            if (characters[at] <= characters[last]) {
                ranges.append(escape(characters[at])).append('-').append(escape(characters[last]));
            }
            at = last + 1;
        }
        return ranges.toString();
    }

    private static String escape(int character) {
        return "\\x{" + Integer.toHexString(character) + "}";
    }
}
