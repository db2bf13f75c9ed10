package logtally.core.account;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import logtally.core.Printable;
import logtally.core.Wire;
import logtally.core.bytes.Span;

/** Counts of lines that the user may have to be told about. They merge in any order to the same bytes. */
public final class Notices {
    /** What was counted. Their names travel with the accounts. */
    public enum Kind {
        /** Records that the input itself calls incomplete, or exports that say so. The subject is the warning. */
        INCOMPLETE,
        /** Had text where a condition compares numbers, or an expression works with them. */
        TEXT,
        /** Were tried against a condition that looks misspelled, or has letters that could be in another case. */
        TRIED,
        /** Equalled its value after all. */
        EQUAL,
        /** Lay in the earlier span of {@code --compare}, whatever became of them. */
        EARLIER,
        /** Had a time with a zone, where the question depends on that. */
        ZONED,
        /** Had a time with none. */
        ZONELESS
    }

    /** Enough for an excerpt to show that there is more. */
    private static final int EXAMPLE_BYTES = 128;

    /** Dropped by {@code -g} or {@code -v}. Every batch adds to it, so it is spared the map. */
    public long greppedOut;
    /** With {@code --compare}, how many seconds after the earlier span's start the first line lies. */
    public long firstLine = Long.MAX_VALUE;

    /** A bit for each of the first 64 fields that the query uses, set once a record was looked at, and once it had a value. */
    public long fieldsTried;

    public long fieldsFilled;

    private final SortedMap<String, Long> lines = new TreeMap<>();
    /** The least in byte order, with a char for each byte. */
    private final SortedMap<String, String> examples = new TreeMap<>();

    /** The subject is a comparison, a {@code --let}, or empty. */
    public void add(Kind kind, String subject, long count) {
        if (count > 0) {
            lines.merge(kind + " " + subject, count, Long::sum);
        }
    }

    public long lines(Kind kind, String subject) {
        return lines.getOrDefault(kind + " " + subject, 0L);
    }

    /** Those that have been counted under a kind, in order. */
    public List<String> subjects(Kind kind) {
        List<String> subjects = new ArrayList<>();
        for (String key : lines.subMap(kind + " ", kind + "!").keySet()) {
            subjects.add(key.substring((kind + " ").length()));
        }
        return subjects;
    }

    public void addExample(String subject, Span value) {
        keep(subject, new String(value.bytes, value.from, Math.min(value.length(), EXAMPLE_BYTES), ISO_8859_1));
    }

    private void keep(String subject, String example) {
        examples.merge(subject, example, (one, other) -> one.compareTo(other) <= 0 ? one : other);
    }

    /** Fit for a message. */
    public String example(String subject) {
        return Printable.excerpt(Span.of(examples.getOrDefault(subject, "").getBytes(ISO_8859_1)));
    }

    void merge(Notices other) {
        greppedOut += other.greppedOut;
        firstLine = Math.min(firstLine, other.firstLine);
        fieldsTried |= other.fieldsTried;
        fieldsFilled |= other.fieldsFilled;
        other.lines.forEach((key, count) -> lines.merge(key, count, Long::sum));
        other.examples.forEach(this::keep);
    }

    boolean isEmpty() {
        return greppedOut == 0 && firstLine == Long.MAX_VALUE && fieldsTried == 0 && lines.isEmpty();
    }

    void write(Wire.Writer out) {
        out.number(greppedOut).number(firstLine).number(fieldsTried).number(fieldsFilled);
        out.list(lines.entrySet(), (entry, to) -> to.text(entry.getKey()).number(entry.getValue()));
        out.list(examples.entrySet(), (entry, to) -> to.text(entry.getKey()).text(entry.getValue()));
    }

    void read(Wire.Reader in) {
        greppedOut = in.number();
        firstLine = in.number();
        fieldsTried = in.number();
        fieldsFilled = in.number();
        for (int left = in.integer(); left > 0; left--) {
            lines.put(in.text(), in.number());
        }
        for (int left = in.integer(); left > 0; left--) {
            examples.put(in.text(), in.text());
        }
    }
}
