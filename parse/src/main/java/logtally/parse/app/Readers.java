package logtally.parse.app;

import java.util.ArrayList;
import java.util.List;
import logtally.parse.spi.RecordStart;
import logtally.parse.text.Values;
import logtally.parse.time.StampFinder;

/**
 * All ways in which a record of one file may start, in the order in which they are tried: the file's own layout, and then
 * any other that opens with a stamp. For one thread.
 */
final class Readers implements RecordStart {
    static final int NONE = -1;

    final LinePattern pattern;
    final Parts parts;
    final LineReader[] all;
    /** How many of the first are the file's own layout. */
    final int own;
    /** Without a stamp, nearly any line could open the lenient reading of a pasted pattern. */
    private final int untelling;

    Readers(Details details) {
        this(details, Layouts.OPENERS, /* takesAnyStamp= */ true);
    }

    /** After the pattern in the details, tries these layouts. */
    Readers(Details details, List<Layout> others, boolean takesAnyStamp) {
        pattern = LinePattern.of(details.pattern);
        parts = new Parts(pattern.steps);
        List<LineReader> readers = new ArrayList<>();
        if (!details.pattern.isEmpty()) {
            addOwn(details, readers);
        }
        own = readers.size();
        untelling = details.pasted && pattern.spelling() == null ? own - 1 : NONE;
        for (Layout layout : others) {
            readers.add(new PatternReader(layout.parsed(), parts, true));
        }
        if (takesAnyStamp) {
            addStamped(details, readers);
        }
        all = readers.toArray(new LineReader[0]);
    }

    private void addStamped(Details details, List<LineReader> readers) {
        String spelling = pattern.spelling();
        if (spelling != null && !spelling.equals(StampFinder.USUAL) && !spelling.equals(StampFinder.EPOCH)) {
            readers.add(new StampedLineReader(spelling, parts, false));
        }
        readers.add(new StampedLineReader(StampFinder.USUAL, parts, details.levelled));
        if (!details.timeFormat.isEmpty()) {
            readers.add(new StampedLineReader(details.timeFormat, parts, details.levelled));
        }
        readers.add(new ForeignLineReader(parts));
    }

    private void addOwn(Details details, List<LineReader> readers) {
        int time = pattern.indexOf(Parts.TIME_NAME);
        // Python keeps the spelling of its times outside the pattern.
        if (details.pasted && time >= 0 && pattern.steps.get(time).option.isEmpty()) {
            pattern.steps.get(time).option = details.timeFormat;
        }
        readers.add(new PatternReader(pattern, parts, true));
        if (details.pasted) {
            readers.add(new PatternReader(pattern, parts, false));
        }
    }

    /** Sets the parts, and returns which reader did; or {@link #NONE}. */
    int read(byte[] bytes, int from, int to) {
        parts.begin(bytes, from, to);
        for (int index = 0; index < all.length; index++) {
            parts.clear();
            if (all[index].read()) {
                return index;
            }
        }
        return NONE;
    }

    @Override
    public boolean isAt(byte[] bytes, int from, int to) {
        if (from == to || bytes[from] == '\t') {
            return false;
        }
        if (StampFinder.isIsoAt(bytes, bytes[from] == '[' ? from + 1 : from, to)) {
            return true;
        }
        // Only a pattern that pads its first value starts this far in.
        int count = Values.skipSpaces(bytes, from, to) - from > StampedLineReader.WIDEST_PADDING ? own : all.length;
        for (int index = 0; index < count; index++) {
            if (index != untelling && all[index].opens(bytes, from, to)) {
                return true;
            }
        }
        return false;
    }
}
