package logtally.parse.app;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import logtally.core.bytes.Span;
import logtally.parse.spi.RecordStart;
import logtally.parse.template.Template;
import logtally.parse.text.StackTrace;
import logtally.parse.text.Values;
import logtally.parse.time.StampFinder;
import org.jspecify.annotations.Nullable;

/**
 * All ways in which a record of one file may start, in the order in which they are tried: the file's own layout, and then
 * any other that opens with a stamp. For one thread.
 */
final class Readers implements RecordStart {
    final List<RecordReader> all = new ArrayList<>();

    /** How many of the first are the file's own layout. */
    int own;

    /** Those of {@link #all} that show where a record starts. The own ones come first here too. */
    private final List<RecordReader> openers = new ArrayList<>();

    private int ownOpeners;
    private @Nullable RecordReader foreign;
    private boolean hasStrays;

    /** The spellings of the own layouts' stamps, other than the usual ones. */
    private final Set<String> spellings = new LinkedHashSet<>();

    /** For a file in a built-in layout, or in none. */
    static Readers of(Details details) {
        Readers readers = new Readers();
        if (!details.layout.isEmpty()) {
            readers.addOwn(LoggerTemplates.parse(details.layout), /* strict= */ true);
        }
        return readers.andAnyStamp(details);
    }

    void addOwn(Template template, boolean strict) {
        RecordReader reader = new LayoutReader(template, strict);
        String spelling = LoggerTemplates.spelling(template);
        all.add(reader);
        own++;
        // Without a stamp, nearly any line could open the lenient reading of a template.
        if (strict || spelling != null) {
            openers.add(reader);
            ownOpeners++;
        }
        if (spelling != null && !spelling.equals(StampFinder.USUAL) && !spelling.equals(StampFinder.EPOCH)) {
            spellings.add(spelling);
        }
    }

    /** Adds, after the own layouts, the ways that start a record in any file. */
    Readers andAnyStamp(Details details) {
        for (Layout layout : Layout.ALL) {
            if (layout.spec.opensAnyRecord) {
                add(new LayoutReader(layout.parsed(), true));
            }
        }
        for (String spelling : spellings) {
            add(new StampedLineReader(spelling, false));
        }
        add(new StampedLineReader(StampFinder.USUAL, details.levelled));
        if (!details.timeFormat.isEmpty()) {
            add(new StampedLineReader(details.timeFormat, details.levelled));
        }
        foreign = new ForeignLineReader();
        all.add(foreign);
        hasStrays = details.hasStrays;
        return this;
    }

    private void add(RecordReader reader) {
        all.add(reader);
        openers.add(reader);
    }

    /** The first reader that fits, with the record's fields; or null. */
    @Nullable
    RecordReader read(Span record) {
        for (RecordReader reader : all) {
            if (reader.read(record.bytes, record.from, record.to)) {
                return reader;
            }
        }
        return null;
    }

    boolean isOwn(@Nullable RecordReader reader) {
        return reader != null && all.indexOf(reader) < own;
    }

    @Override
    public boolean isAt(byte[] bytes, int from, int to) {
        return takesMoreLines(bytes, from, to)
                || (from < to && bytes[from] != '\t' && foreign != null && foreign.opens(bytes, from, to))
                || (hasStrays && !StackTrace.mayHold(bytes, from, to));
    }

    @Override
    public boolean takesMoreLines(byte[] bytes, int from, int to) {
        if (from == to || bytes[from] == '\t') {
            return false;
        }
        if (StampFinder.isIsoAt(bytes, bytes[from] == '[' ? from + 1 : from, to)) {
            return true;
        }
        // Only a template that pads its first value starts this far in.
        int count = Values.skipSpaces(bytes, from, to) - from > StampedLineReader.WIDEST_PADDING
                ? ownOpeners
                : openers.size();
        for (int index = 0; index < count; index++) {
            if (openers.get(index).opens(bytes, from, to)) {
                return true;
            }
        }
        return false;
    }
}
