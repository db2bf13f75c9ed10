package logtally.parse.access;

import java.util.ArrayList;
import java.util.List;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.core.query.Parsing;
import logtally.parse.line.TextFormat;
import logtally.parse.line.TextScanner;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.FieldRequest;
import logtally.parse.spi.HeadRows;
import logtally.parse.text.Values;
import org.jspecify.annotations.Nullable;

/** A format that is a line of fields, as data. Nothing is parsed or built until a file shows one of its signs. */
final class FormatRow extends TextFormat {
    /** For a {@link #sign} that is in no particular word. */
    static final int ANYWHERE = -1;
    /** For a {@link #sign} that ends the line. */
    static final int AT_END = -2;

    /** A line is read by the first that it fits. */
    final List<LinePattern> patterns = new ArrayList<>();

    final List<Definition> definitions = new ArrayList<>();
    /** How the lines start that are no records, and are skipped: a header, or the server's own messages. */
    final List<Literal> notices = new ArrayList<>();
    /** Whether the last pattern is that of {@code combined}, which then says nothing for this format. */
    boolean extendsCombined;
    /** Whether a stamp with no offset is in UTC. */
    boolean utc;

    String sample = "";

    private final List<Sign> signs = new ArrayList<>();

    FormatRow(String name) {
        super(name, Framing.LINES);
    }

    /** A text in that word, from 0, which the lines of the format have and those of other common formats lack. */
    FormatRow sign(int word, String text) {
        signs.add(new Sign(word, text));
        return this;
    }

    FormatRow pattern(LinePattern pattern) {
        patterns.add(pattern);
        return this;
    }

    /** Reads any other line of {@code combined} too, so that such a file loses no line by being told apart. */
    FormatRow orCombined() {
        extendsCombined = true;
        return pattern(LinePattern.escaped(ClassicFormat.COMBINED + " ..."));
    }

    FormatRow define(String name, Definition.Kind kind, String... sources) {
        definitions.add(new Definition(name, kind, sources));
        return this;
    }

    /** Splits {@code side:port} under the names that AWS gives the halves in Athena. */
    FormatRow endpoint(String side) {
        return define(side + "_ip", Definition.Kind.ADDRESS, side + ":port")
                .define(side + "_port", Definition.Kind.PORT, side + ":port");
    }

    FormatRow notices(String... starts) {
        for (String start : starts) {
            notices.add(new Literal(start));
        }
        return this;
    }

    FormatRow inUtc() {
        utc = true;
        return this;
    }

    FormatRow sample(String line) {
        sample = line;
        return this;
    }

    boolean isNotice(byte[] bytes, int from, int to) {
        for (int index = 0; index < notices.size(); index++) {
            if (notices.get(index).standsAt(bytes, from, to)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public @Nullable Dialect detect(Source source, Head head, FieldRequest request) {
        return signs.isEmpty() || showsSign(head) ? super.detect(source, head, request) : null;
    }

    /**
     * If half of the telling lines are to fit, one of these must. Notices may fill the first lines, as when a server
     * starts, and do not make the format alone.
     */
    private boolean showsSign(Head head) {
        HeadRows rows = new HeadRows(head, Framing.LINES);
        int seen = 0;
        while (seen <= HeadRows.TELLING / 2 && rows.next()) {
            if (isNotice(rows.bytes, rows.from(), rows.to())) {
                continue;
            }
            seen++;
            for (Sign sign : signs) {
                if (sign.isIn(rows.bytes, rows.from(), rows.to())) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public TextScanner scanner(Parsing parsing, String details) {
        return new RowScanner(parsing, details, this);
    }

    private static final class Sign {
        private final int word;
        private final Literal text;

        Sign(int word, String text) {
            this.word = word;
            this.text = new Literal(text);
        }

        boolean isIn(byte[] bytes, int from, int to) {
            int start = word == AT_END ? Math.max(from, Values.trimSpaces(bytes, from, to) - text.length) : from;
            for (int passed = 0; passed < word; passed++) {
                start = Values.skipSpaces(bytes, Values.find(bytes, start, to, ' '), to);
            }
            int end = word < 0 ? to : Values.find(bytes, start, to, ' ');
            int at = Values.find(bytes, start, end, text.first());
            while (at < end && !text.standsAt(bytes, at, end)) {
                at = Values.find(bytes, at + 1, end, text.first());
            }
            return at < end;
        }
    }
}
