package logtally.nightly.feed;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32C;
import logtally.core.Failure;
import logtally.core.bytes.Bytes;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.formats.read.SourceReader;
import logtally.formats.storage.ReadableStorage;
import logtally.nightly.state.HeadChecksums;

/**
 * A file's first lines and its end, at the size that the listing gave. Little is read for it, however large the file.
 */
final class FileFingerprint {
    /** The checksums of the first lines, as far as they have their LF. */
    final HeadChecksums head;

    /** As {@link #head}, with a last line that lacks its LF taken as if it had one. */
    final HeadChecksums completed;

    final boolean plain;
    final boolean packed;

    /** Just after the last LF of a plain file. */
    final long linesEnd;

    static final String SHRANK = "it shrank while it was being read";
    private static final int WINDOW = 64 << 10;

    FileFingerprint(Source source, SourceReader reader, ReadableStorage storage) throws IOException {
        Head start = source.isStreamed() ? null : reader.headUnlessBundle(source, /* needsLines= */ false);
        if (start == null) {
            throw Failure.run(source + " is a tar or a zip. Questions read those, but nightly runs and --follow do not,"
                    + " since they could not know its logs again; unpack it, or leave it out of the inputs");
        }
        plain = start.plain;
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

    private static long endOfLines(Source source, ReadableStorage storage) throws IOException {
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
    static int tailChecksum(long end, Source source, ReadableStorage storage) throws IOException {
        CRC32C checksum = new CRC32C();
        checksum.update(windowBefore(end, source, storage));
        return (int) checksum.getValue();
    }

    private static byte[] windowBefore(long end, Source source, ReadableStorage storage) throws IOException {
        return read(source, storage, Math.max(0, end - WINDOW), end);
    }

    static byte[] read(Source source, ReadableStorage storage, long from, long to) throws IOException {
        byte[] window = new byte[Math.toIntExact(to - from)];
        try (InputStream in = storage.open(source.location, from)) {
            if (in.readNBytes(window, 0, window.length) < window.length) {
                throw new EOFException(SHRANK);
            }
        }
        return window;
    }
}
