package logtally.formats.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** Reads on after the end of a tar, so that tars may be joined with {@code cat}. */
final class TarEntries implements BundleEntries {
    /** The types of a plain, an old, a contiguous and a sparse file. A link's target is read under its own name. */
    private static final String FILE_TYPES = "0\u00007S";

    private final PushbackInput in;
    private Tar tar;

    TarEntries(PushbackInput in) {
        this.in = in;
        tar = new Tar(in);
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
            if (entry != null && FILE_TYPES.indexOf(entry.getLinkFlag()) >= 0 && !entry.isDirectory()) {
                return entry;
            }
        }
    }

    private boolean startNextTar() throws IOException {
        if (!tar.sawEnd) {
            throw new EOFException();
        }
        byte[] zeros = new byte[TarConstants.DEFAULT_BLKSIZE];
        byte[] bytes = new byte[zeros.length];
        for (int count = in.read(bytes); count >= 0; count = in.read(bytes)) {
            int other = Arrays.mismatch(bytes, 0, count, zeros, 0, count);
            if (other >= 0) {
                in.unread(bytes, other, count);
                tar = new Tar(in);
                return true;
            }
        }
        return false;
    }

    @Override
    public InputStream open() {
        return CloseShieldInputStream.wrap(tar);
    }

    @Override
    public void close() {}

    /** The library ends as quietly at a cut between two files as at the mark of the end. */
    private static final class Tar extends TarArchiveInputStream {
        boolean sawEnd;

        Tar(InputStream in) {
            super(in, TarConstants.DEFAULT_RCDSIZE, TarConstants.DEFAULT_RCDSIZE, UTF_8.name(), true);
        }

        @Override
        protected byte @Nullable [] readRecord() throws IOException {
            byte[] record = super.readRecord();
            sawEnd |= record != null && isEOFRecord(record);
            return record;
        }
    }
}
