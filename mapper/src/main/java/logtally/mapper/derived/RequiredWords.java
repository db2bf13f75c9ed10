package logtally.mapper.derived;

import java.util.ArrayList;
import java.util.List;

/**
 * Finds words in lower case of which a text must hold one to match a regular expression. It knows the syntax that
 * uap-core keeps to, which has no flags, look-arounds or escapes of several letters.
 */
final class RequiredWords {
    static final int SHORTEST = 3;

    private static final String USUAL =
            "mozilla/5.0 (linux; android build/) applewebkit/ (khtml, like gecko) version/ chrome/ mobile safari/";

    private final String regex;
    private int at;

    private RequiredWords(String regex) {
        this.regex = regex;
    }

    /** Empty if there are no such words. */
    static List<String> of(String regex) {
        return new RequiredWords(regex).alternatives();
    }

    private List<String> alternatives() {
        List<String> all = new ArrayList<>();
        boolean eachHasWords = true;
        do {
            List<String> words = sequence();
            eachHasWords &= !words.isEmpty();
            all.addAll(words);
        } while (take("|"));
        return eachHasWords ? all : List.of();
    }

    private List<String> sequence() {
        List<String> best = List.of();
        StringBuilder word = new StringBuilder();
        while (at < regex.length() && !isNext("|)")) {
            if (take("(")) {
                take("?:");
                List<String> inner = alternatives();
                take(")");
                best = better(better(best, finish(word)), takeQuantifier() ? List.of() : inner);
            } else {
                int literal = takeAtom();
                if (takeQuantifier() || literal < 0) {
                    best = better(best, finish(word));
                } else {
                    word.append(Character.toLowerCase((char) literal));
                }
            }
        }
        return better(best, finish(word));
    }

    /** The ASCII character that it stands for, or -1 for a class or an anchor. */
    private int takeAtom() {
        char first = regex.charAt(at++);
        if (first == '\\') {
            char escaped = regex.charAt(at++);
            return Character.isLetterOrDigit(escaped) ? -1 : escaped;
        }
        while (first == '[' && !take("]")) {
            at += isNext("\\") ? 2 : 1;
        }
        return "[.^$".indexOf(first) >= 0 || first > Byte.MAX_VALUE ? -1 : first;
    }

    private boolean takeQuantifier() {
        int start = at;
        while (isNext("?*+{")) {
            at = (isNext("{") ? regex.indexOf('}', at) : at) + 1;
        }
        return at > start;
    }

    private static List<String> finish(StringBuilder word) {
        List<String> words = word.length() < SHORTEST ? List.of() : List.of(word.toString());
        word.setLength(0);
        return words;
    }

    private static List<String> better(List<String> left, List<String> right) {
        return rarity(right) > rarity(left) ? right : left;
    }

    /** The length of the shortest word, where those that nearly every agent has count for little. */
    private static int rarity(List<String> words) {
        int least = words.isEmpty() ? 0 : Integer.MAX_VALUE;
        for (String word : words) {
            least = Math.min(least, USUAL.contains(word.strip()) ? 1 : word.length());
        }
        return least;
    }

    private boolean isNext(String anyOf) {
        return at < regex.length() && anyOf.indexOf(regex.charAt(at)) >= 0;
    }

    private boolean take(String text) {
        boolean found = regex.startsWith(text, at);
        at += found ? text.length() : 0;
        return found;
    }
}
