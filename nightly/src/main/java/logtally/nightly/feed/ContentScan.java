package logtally.nightly.feed;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedSet;
import logtally.core.bytes.Bytes;
import logtally.core.input.Checksums;

/** Reads a file's content from its start, for its length and its checksums at some offsets. */
final class ContentScan {
    private static final int BUFFER_BYTES = 128 << 10;

    /** The checksums of the content up to each stop that was reached. */
    final Map<Long, Checksums> atStops = new HashMap<>();

    long length;

    /** Just after the last LF. */
    long linesEnd;

    private ContentScan() {}

    /** Reads up to the last stop, or to the end if that comes first. */
    static ContentScan of(InputStream content, SortedSet<Long> stops) throws IOException {
        ContentScan scan = new ContentScan();
        Checksums.Builder checksums = new Checksums.Builder(0);
        byte[] buffer = new byte[BUFFER_BYTES + Bytes.SLACK];
        for (long stop : stops) {
            while (scan.length < stop) {
                int count = content.read(buffer, 0, (int) Math.min(BUFFER_BYTES, stop - scan.length));
                if (count < 0) {
                    scan.atStops.put(scan.length, checksums.build());
                    return scan;
                }
                checksums.add(buffer, 0, count);
                int afterLine = Bytes.lastIndexOf(buffer, 0, count, '\n') + 1;
                scan.linesEnd = afterLine > 0 ? scan.length + afterLine : scan.linesEnd;
                scan.length += count;
            }
            scan.atStops.put(stop, checksums.build());
        }
        return scan;
    }
}
