package logtally.report.identity;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32C;
import logtally.core.bytes.Bytes;
import logtally.core.input.Source;
import logtally.formats.read.SourceReader;
import logtally.formats.storage.Storage;
import logtally.report.state.HeadChecksums;

/** What the two ends of a file show, at the size at which it was listed. Little is read for it, however large the file. */
final class FileFingerprint {
    /** Of the first lines that have their LF. */
    final HeadChecksums head;

    /** As {@link #head}, with a last line that lacks its LF taken as if it had one. */
    final HeadChecksums completed;

    final boolean plain;
    final boolean packed;

    /** Just after the last LF of a plain file. */
    final long linesEnd;

    static final String SHRANK = "it shrank while it was being read";
    private static final int WINDOW = 64 << 10;

    FileFingerprint(Source source, SourceReader reader, Storage storage) throws IOException {
        plain = reader.isPlain(source);
        packed = !plain && reader.isPacked(source);
        linesEnd = plain ? endOfLines(source, storage) : 0;
        CRC32C checksum = new CRC32C();
        HeadChecksums lines = HeadChecksums.NONE;
        boolean inLine = false;
        byte[] buffer = new byte[WINDOW + Bytes.SLACK];
        try (InputStream in = reader.content(source)) {
            int count = 0;
            while (count >= 0 && lines.lines() < HeadChecksums.MAX_LINES) {
                count = in.read(buffer, 0, WINDOW);
                for (int at = 0, end; at < count && lines.lines() < HeadChecksums.MAX_LINES; at = end + 1) {
                    end = Bytes.indexOf(buffer, at, count, '\n');
                    inLine = end == count;
                    checksum.update(buffer, at, end - at + (inLine ? 0 : 1));
                    lines = inLine ? lines : lines.then((int) checksum.getValue());
                }
            }
        }
        head = lines;
        checksum.update('\n');
        completed = inLine ? lines.then((int) checksum.getValue()) : lines;
    }

    private static long endOfLines(Source source, Storage storage) throws IOException {
        for (long end = source.size; end > 0; end -= WINDOW) {
            byte[] window = windowBefore(end, source, storage);
            int lineFeed = Bytes.lastIndexOf(Bytes.padded(window), 0, window.length, '\n');
            if (lineFeed >= 0) {
                return end - window.length + lineFeed + 1;
            }
        }
        return 0;
    }

    /** The checksum of the last bytes before an offset of a plain file. */
    static int tailChecksum(long end, Source source, Storage storage) throws IOException {
        CRC32C checksum = new CRC32C();
        checksum.update(windowBefore(end, source, storage));
        return (int) checksum.getValue();
    }

    private static byte[] windowBefore(long end, Source source, Storage storage) throws IOException {
        byte[] window = new byte[(int) Math.min(end, WINDOW)];
        try (InputStream in = storage.open(source.location, end - window.length)) {
            if (in.readNBytes(window, 0, window.length) < window.length) {
                throw new EOFException(SHRANK);
            }
        }
        return window;
    }
}
