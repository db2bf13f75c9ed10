package logtally.parse.time;

import static logtally.parse.text.Values.isDigit;
import static logtally.parse.text.Values.isLetter;

import logtally.parse.text.Spaces;
import logtally.parse.text.Values;

/** A reusable place in a stamp's text, and the words and numbers that stamps are made of. */
final class Cursor {
    static final int ABSENT = -1;

    private static final String[] MONTHS = {
        "january", "february", "march", "april", "may", "june",
        "july", "august", "september", "october", "november", "december"
    };
    private static final String[] WEEKDAYS = {
        "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"
    };
    private static final int SHORT_NAME = 3;
    private static final int LOWER_CASE = 0x20;

    byte[] bytes = {};
    int at;
    int to;

    Cursor over(byte[] newBytes, int from, int newTo) {
        bytes = newBytes;
        at = from;
        to = newTo;
        return this;
    }

    /** The byte that far ahead, or 0 past the end. */
    int peek(int ahead) {
        return at + ahead < to ? bytes[at + ahead] : 0;
    }

    boolean take(int c) {
        if (at < to && bytes[at] == c) {
            at++;
            return true;
        }
        return false;
    }

    /** Takes a word, given in lower case, in any case. */
    boolean take(String word) {
        boolean found = sharedLetters(word) == word.length();
        at += found ? word.length() : 0;
        return found;
    }

    /** Passes over spaces, and returns whether there were any. */
    boolean skipSpaces() {
        int start = at;
        for (int length; at < to && (length = Spaces.lengthAt(bytes, at)) > 0 && at + length <= to; ) {
            at += length;
        }
        return at > start;
    }

    boolean onlySpacesLeft() {
        skipSpaces();
        return at == to;
    }

    /** False inside a word, or inside a name such as {@code pm-worker} or {@code EST=5}. */
    boolean endsWord() {
        return endsWord(bytes, at, to);
    }

    static boolean endsWord(byte[] bytes, int at, int to) {
        int next = at < to ? bytes[at] : 0;
        boolean joins = next == '-' || next == '.' || next == '/';
        int following = joins && at + 1 < to ? bytes[at + 1] : next;
        return !isLetter(following) && !isDigit(following) && next != '_' && next != '=';
    }

    /** False before a unit, more digits or a fraction. */
    boolean endsNumber() {
        return !isLetter(peek(0)) && !isDigit(peek(peek(0) == '.' ? 1 : 0));
    }

    int digitsAhead() {
        return at < to ? Values.skipDigits(bytes, at, to) - at : 0;
    }

    /** Takes as many digits as there are, up to {@code most}; {@link #ABSENT} if there are too few. */
    int number(int fewest, int most) {
        int value = 0;
        int end = at;
        for (int limit = Math.min(to, at + most); end < limit && isDigit(bytes[end]); end++) {
            value = value * 10 + bytes[end] - '0';
        }
        if (end - at < fewest) {
            return ABSENT;
        }
        at = end;
        return value;
    }

    /** Takes a month's name, and returns its number from 1 or {@link #ABSENT}. */
    int monthName() {
        return name(MONTHS);
    }

    boolean takeWeekday() {
        return name(WEEKDAYS) != ABSENT;
    }

    /** Takes an English name, whole or cut to three letters or, as in "Sept", to four. */
    private int name(String[] names) {
        int initial = peek(0) | LOWER_CASE;
        for (int index = 0; index < names.length; index++) {
            int shared = names[index].charAt(0) == initial ? sharedLetters(names[index]) : 0;
            if (shared >= SHORT_NAME) {
                boolean whole = shared == names[index].length();
                at += whole || (shared == SHORT_NAME + 1 && !isLetter(peek(shared)) && !isDigit(peek(shared)))
                        ? shared
                        : SHORT_NAME;
                return index + 1;
            }
        }
        return ABSENT;
    }

    private int sharedLetters(String word) {
        int shared = 0;
        while (shared < word.length() && (peek(shared) | LOWER_CASE) == word.charAt(shared)) {
            shared++;
        }
        return shared;
    }
}
