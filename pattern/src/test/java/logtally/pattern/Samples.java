package logtally.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.Lines;

/** Seeded patterns and texts over a small alphabet, so that they often match. */
final class Samples {
    private static final String[] LETTERS = {
        "a", "a", "b", "b", "c", "k", "s", "A", "K", " ", "1", "é", "É", "ſ", "€", "😀"
    };
    private static final String[] WORDS = {"abc", "bask", "cab 1", "abcabd", "baseball", "caféa", "kebab case", "11a"};
    private static final String[] CLASSES = {
        ".",
        ".",
        "(?s:.)",
        "[ab]",
        "[^a]",
        "[^ ]",
        "[a-cé]",
        "[^é]",
        "\\w",
        "\\W",
        "\\d",
        "\\s",
        "\\S",
        "\\pL",
        "\\n",
        "\\r",
        "\\x{FFFD}"
    };
    private static final String[] ZERO_WIDTH = {"^", "$", "\\b", "\\B", "(?m:^)", "(?m:$)", "", "a{0}"};
    private static final String[] REPEATS = {"*", "+", "?", "*?", "+?", "??", "{2}", "{0,2}", "{1,3}?", "{2,}"};
    private static final int[][] MALFORMED = {
        {0xE9}, {0x80}, {0xC3}, {0xE2, 0x82}, {0xED, 0xA0, 0x80}, {0xC0, 0xAF}, {0xFF}
    };

    private final Random random;

    Samples(long seed) {
        random = new Random(seed);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    String pattern() {
        return (below(6) == 0 ? "(?i)" : "") + sequence(3);
    }

    private String sequence(int depth) {
        StringBuilder sequence = new StringBuilder();
        for (int parts = 1 + below(3); parts > 0; parts--) {
            sequence.append(part(depth));
        }
        return sequence.toString();
    }

    private String part(int depth) {
        return switch (below(depth == 0 ? 7 : 12)) {
            case 0, 1 -> pick(LETTERS);
            case 2, 3 -> pick(WORDS);
            case 4 -> pick(CLASSES);
            case 5 -> pick(below(2) == 0 ? CLASSES : LETTERS) + pick(REPEATS);
            case 6 -> pick(ZERO_WIDTH);
            case 7 -> "(" + sequence(depth - 1) + ")";
            case 8 -> "(" + sequence(depth - 1) + ")" + pick(REPEATS);
            case 9 -> "(?:" + part(depth - 1) + "|" + part(depth - 1) + ")" + pick(REPEATS);
            default -> "(?:" + sequence(depth - 1) + "|" + sequence(depth - 1) + ")";
        };
    }

    /** Valid text, which may hold CR and LF. */
    String text() {
        StringBuilder text = new StringBuilder();
        for (int pieces = below(12); pieces > 0; pieces--) {
            int kind = below(20);
            text.append(kind == 0 ? "\n" : kind == 1 ? "\r" : kind < 7 ? pick(WORDS) : pick(LETTERS));
        }
        return text.toString();
    }

    /** Text with bytes in it that are not UTF-8. */
    byte[] damagedText() {
        ByteBuilder text = new ByteBuilder().append(text());
        for (int faults = below(3); faults > 0; faults--) {
            for (int value : MALFORMED[below(MALFORMED.length)]) {
                text.appendByte(value);
            }
            text.append(below(2) == 0 ? text() : "");
        }
        return text.toArray();
    }

    /** The content amid bytes that would change the result if an engine read them. */
    Span embedded(byte[] content) {
        ByteBuilder bytes = new ByteBuilder().append(pick(LETTERS));
        int from = bytes.length();
        bytes.append(content).appendByte(below(2) == 0 ? 0xA9 : 'a').append(pick(WORDS));
        return new Span().set(bytes.bytes(), from, from + content.length);
    }

    /** A line of a block: where it starts, and where its data starts and ends. */
    record Line(Span block, int start, int from, int to) {
        @Override
        public String toString() {
            return new Span().set(block.bytes, start, to).toString();
        }
    }

    /** Whole lines, some with CRLF, with damage, or after NULs or a byte-order mark. */
    Span block(int texts) {
        ByteBuilder block = new ByteBuilder();
        for (int i = 0; i < texts; i++) {
            block.append(below(12) > 0 ? "" : below(2) == 0 ? "\0\0" : "\uFEFF");
            int kind = below(4);
            block.append(
                    kind == 0 ? damagedText() : (kind == 1 ? text() : text().replaceAll("[^ -~]", "")).getBytes(UTF_8));
            block.append(below(4) == 0 ? "\r\n" : "\n");
        }
        return embedded(block.toArray());
    }

    static List<Line> linesOf(Span block) {
        List<Line> lines = new ArrayList<>();
        for (int start = block.from; start < block.to; ) {
            int lineFeed = Bytes.indexOf(block.bytes, start, block.to, '\n');
            int from = Lines.startOfText(block.bytes, start, lineFeed);
            lines.add(new Line(block, start, from, Lines.trimCarriageReturn(block.bytes, from, lineFeed)));
            start = lineFeed + 1;
        }
        return lines;
    }

    private String pick(String[] choices) {
        return choices[below(choices.length)];
    }
}
