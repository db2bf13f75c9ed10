package logtally.formats.read;

import java.util.ArrayList;
import java.util.List;

/** The syntax of globs: {@code * ? [a-z] [!a-z]} within a name, and braces around alternatives. */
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

    /** Goes back only to the latest star, so no pattern takes more than its length times the name's. */
    static boolean matches(String pattern, String name) {
        int inPattern = 0;
        int inName = 0;
        int afterStar = -1;
        int starEnd = 0;
        while (inName < name.length()) {
            if (pattern.startsWith("*", inPattern)) {
                afterStar = ++inPattern;
                starEnd = inName;
                continue;
            }
            int next = matchOne(pattern, inPattern, name.codePointAt(inName));
            if (next >= 0) {
                inPattern = next;
                inName = name.offsetByCodePoints(inName, 1);
            } else if (afterStar >= 0) {
                inPattern = afterStar;
                starEnd = name.offsetByCodePoints(starEnd, 1);
                inName = starEnd;
            } else {
                return false;
            }
        }
        while (pattern.startsWith("*", inPattern)) {
            inPattern++;
        }
        return inPattern == pattern.length();
    }

    /** The place after the pattern's element at {@code at} if it takes the character, or -1. */
    private static int matchOne(String pattern, int at, int character) {
        if (at == pattern.length()) {
            return -1;
        }
        int wanted = pattern.codePointAt(at);
        if (wanted == '[') {
            boolean negated = pattern.startsWith("!", at + 1) || pattern.startsWith("^", at + 1);
            int first = at + (negated ? 2 : 1);
            int close = pattern.indexOf(']', first + 1);
            if (close >= 0) {
                return isInSet(pattern, first, close, character) != negated ? close + 1 : -1;
            }
        }
        return wanted == '?' || wanted == character ? at + Character.charCount(wanted) : -1;
    }

    private static boolean isInSet(String pattern, int from, int to, int character) {
        int at = from;
        while (at < to) {
            int low = pattern.codePointAt(at);
            int high = low;
            at += Character.charCount(low);
            if (at + 1 < to && pattern.charAt(at) == '-') {
                high = pattern.codePointAt(at + 1);
                at += 1 + Character.charCount(high);
            }
            if (low <= character && character <= high) {
                return true;
            }
        }
        return false;
    }
}
