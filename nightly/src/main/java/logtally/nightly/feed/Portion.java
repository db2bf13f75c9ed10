package logtally.report.identity;

import static java.util.stream.Collectors.toList;

import java.util.List;
import logtally.core.input.Checksums;
import logtally.core.input.Slice;
import logtally.core.input.Source;
import logtally.report.state.Log;

/** A stretch of a log that is to be read, and the file to read it from. */
public final class Portion {
    public final LogFile file;
    public final Log log;
    public final long from;

    /** {@link Slice#END} for all that an archive holds. */
    public final long to;

    Portion(LogFile file, Log log, long from, long to) {
        this.file = file;
        this.log = log;
        this.from = from;
        this.to = to;
    }

    public static List<LogFile> filesOf(List<Portion> portions) {
        return portions.stream().map(portion -> portion.file).collect(toList());
    }

    /** The file, cut where its lines that may be counted end, so that no reader goes on into half a line. */
    public Source source() {
        Source listed = file.source;
        return file.fingerprint().plain ? listed.copiedTo(listed.location, Math.max(to, file.limit())) : listed;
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
