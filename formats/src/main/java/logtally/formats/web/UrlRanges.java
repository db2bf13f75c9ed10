package logtally.formats.web;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Ranges in a URL, as in a shell: {@code {1..12}}, {@code {01..31}}, {@code {0..55..5}} and {@code {a..f}}. */
final class UrlRanges {
    private static final Pattern RANGE = Pattern.compile(
            "\\{(?:(\\d{1,18})\\.\\.(\\d{1,18})|([a-z]\\.\\.[a-z]|[A-Z]\\.\\.[A-Z]))(?:\\.\\.([1-9]\\d{0,8}))?}");

    private UrlRanges() {}

    /** How many URLs the pattern stands for, which may be more than a long holds. */
    static double count(String pattern) {
        double count = 1;
        for (Matcher range = RANGE.matcher(pattern); range.find(); ) {
            count *= (double) size(range);
        }
        return count;
    }

    static boolean hasRange(String pattern) {
        return RANGE.matcher(pattern).find();
    }

    /** The last range turns fastest. */
    static List<String> expand(String pattern) {
        List<String> urls = List.of("");
        int at = 0;
        for (Matcher range = RANGE.matcher(pattern); range.find(); at = range.end()) {
            urls = joined(urls, pattern.substring(at, range.start()), members(range));
        }
        return joined(urls, pattern.substring(at), List.of(""));
    }

    private static List<String> joined(List<String> starts, String middle, List<String> ends) {
        List<String> joined = new ArrayList<>();
        for (String start : starts) {
            for (String end : ends) {
                joined.add(start + middle + end);
            }
        }
        return joined;
    }

    private static List<String> members(Matcher range) {
        long step = bound(range, 0) <= bound(range, 1) ? step(range) : -step(range);
        List<String> members = new ArrayList<>();
        for (long index = 0; index < size(range); index++) {
            long value = bound(range, 0) + index * step;
            members.add(range.group(3) != null ? String.valueOf((char) value) : padded(value, range));
        }
        return members;
    }

    private static String padded(long value, Matcher range) {
        String digits = Long.toString(value);
        boolean pads = hasLeadingZero(range.group(1)) || hasLeadingZero(range.group(2));
        int width = pads ? Math.max(range.group(1).length(), range.group(2).length()) : 0;
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }

    private static boolean hasLeadingZero(String number) {
        return number.length() > 1 && number.startsWith("0");
    }

    private static long size(Matcher range) {
        return Math.abs(bound(range, 1) - bound(range, 0)) / step(range) + 1;
    }

    /** The first value for 0, and the last for 1. */
    private static long bound(Matcher range, int which) {
        String letters = range.group(3);
        return letters == null ? Long.parseLong(range.group(1 + which)) : letters.charAt(which * "a..".length());
    }

    private static long step(Matcher range) {
        return range.group(4) == null ? 1 : Long.parseLong(range.group(4));
    }
}
