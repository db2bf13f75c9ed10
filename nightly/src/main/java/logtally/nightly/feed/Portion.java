package logtally.nightly.feed;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.OptionalInt;
import logtally.core.input.Checksums;
import logtally.core.input.Slice;
import logtally.core.input.Source;
import logtally.nightly.state.Log;
import org.jspecify.annotations.Nullable;

/** A stretch of a log that is to be read, and the file to read it from. */
public final class Portion {
    public final LogFile file;
    public final Log log;
    public final long from;
    /** {@link Slice#END} for all that an archive holds. */
    public final long to;

    private final @Nullable Source sniffed;

    /** Whether the file has whole lines after it. */
    final boolean endsEarly;
    /** The checksum of its last bytes, if it {@link #endsEarly} in a plain file. */
    private final OptionalInt earlyTailChecksum;

    Portion(LogFile file, Log log, long from, long to) {
        this(file, log, from, to, null, OptionalInt.empty());
    }

    private Portion(
            LogFile file, Log log, long from, long to, @Nullable Source sniffed, OptionalInt earlyTailChecksum) {
        this.file = file;
        this.log = log;
        this.from = from;
        this.to = to;
        this.sniffed = sniffed;
        this.earlyTailChecksum = earlyTailChecksum;
        endsEarly = earlyTailChecksum.isPresent();
    }

    public static List<LogFile> filesOf(List<Portion> portions) {
        return portions.stream().map(portion -> portion.file).collect(toList());
    }

    /** The file, cut before any half line. It has its format once {@link LogFeed#prepare} has seen the portion. */
    public Source source() {
        if (sniffed != null) {
            return sniffed;
        }
        Source listed = file.source;
        return file.fingerprint().plain ? listed.copiedTo(listed.location, Math.max(to, file.limit())) : listed;
    }

    Portion sniffedAs(Source source) {
        return new Portion(file, log, from, to, source, earlyTailChecksum);
    }

    /** This portion, cut off at a line's end. That reads the file, so check afterwards that it was not rotated. */
    public Portion upTo(long end) {
        return end >= to ? this : new Portion(file, log, from, end, sniffed, OptionalInt.of(file.tailChecksumAt(end)));
    }

    OptionalInt tailChecksum() {
        return endsEarly ? earlyTailChecksum : file.tailChecksum();
    }

    public Slice slice(int id) {
        return new Slice(id, source(), from, to);
    }

    /** Fails for an archive that is damaged or still being written, before any of its lines is counted. */
    public void checkWhole() {
        file.length();
    }

    /** Whether a reader came to the end that was planned. */
    public boolean isCoveredBy(Checksums read) {
        return to == Slice.END || read.to == to;
    }
}
