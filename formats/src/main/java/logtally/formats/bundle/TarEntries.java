package logtally.formats.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import logtally.formats.storage.FullReadInput;
import logtally.formats.storage.PushbackInput;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveStructSparse;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** Reads on after the end of a tar, so that tars may be joined with {@code cat}. */
public final class TarEntries implements BundleEntries {
    /** The types of a plain, an old, a contiguous and a sparse file. A link's target is read under its own name. */
    private static final String FILE_TYPES = "0\u00007S";

    private static final int RECORD_BYTES = TarConstants.DEFAULT_RCDSIZE;

    private final PushbackInput in;
    private final Records records;
    private Tar tar;

    public TarEntries(PushbackInput in) {
        this.in = in;
        records = new Records(in);
        tar = new Tar(records);
    }

    @Override
    public @Nullable ArchiveEntry next() throws IOException {
        while (true) {
            TarArchiveEntry entry = tar.getNextEntry();
            if (entry == null && !startNextTar()) {
                return null;
            }
            if (entry != null && !entry.isCheckSumOK()) {
                throw new IOException("a header's checksum is wrong");
            }
            if (entry != null && entry.isPaxGNU1XSparse()) {
                restoreRecordAfterMap(entry);
            }
            if (entry != null && FILE_TYPES.indexOf(entry.getLinkFlag()) >= 0 && !entry.isDirectory()) {
                return entry;
            }
        }
    }

    private boolean startNextTar() throws IOException {
        if (!tar.sawEnd) {
            throw new EOFException();
        }
        boolean hasMore = in.skipZeros();
        if (hasMore) {
            tar = new Tar(records);
        }
        return hasMore;
    }

    /** The library passes over a record of padding after a sparse file's map even if the map fills its last record. */
    private void restoreRecordAfterMap(TarArchiveEntry sparse) {
        List<TarArchiveStructSparse> extents = sparse.getSparseHeaders();
        int mapBytes = lineBytes(extents.size());
        for (TarArchiveStructSparse extent : extents) {
            mapBytes += lineBytes(extent.getOffset()) + lineBytes(extent.getNumbytes());
        }
        if (mapBytes % RECORD_BYTES == 0) {
            in.unread(records.last, 0, RECORD_BYTES);
        }
    }

    private static int lineBytes(long number) {
        return (number + "\n").length();
    }

    @Override
    public InputStream open() {
        return CloseShieldInputStream.wrap(tar);
    }

    @Override
    public void close() {}

    /** Remembers the last record that was read by itself. */
    private static final class Records extends FullReadInput {
        final byte[] last = new byte[RECORD_BYTES];

        Records(InputStream in) {
            super(in);
        }

        @Override
        protected int readSome(byte[] bytes, int from, int length) throws IOException {
            int count = super.readSome(bytes, from, length);
            if (count == RECORD_BYTES) {
                System.arraycopy(bytes, from, last, 0, count);
            }
            return count;
        }
    }

    /**
     * Notes whether the end marker was seen. Commons Compress reports no error for a tar that is cut off between two
     * files.
     */
    private static final class Tar extends TarArchiveInputStream {
        boolean sawEnd;

        Tar(InputStream in) {
            super(in, RECORD_BYTES, RECORD_BYTES, UTF_8.name(), true);
        }

        @Override
        protected byte @Nullable [] readRecord() throws IOException {
            byte[] record = super.readRecord();
            sawEnd |= record != null && isEOFRecord(record);
            return record;
        }
    }
}
