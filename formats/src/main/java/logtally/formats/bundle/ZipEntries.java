package logtally.formats.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.Enumeration;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.input.Source;
import logtally.formats.storage.BulkInput;
import logtally.formats.storage.FullReadInput;
import logtally.formats.storage.PushbackInput;
import logtally.formats.storage.ReadableStorage;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** A zip, by its index where it is a file that has one, and otherwise from front to back. */
public abstract class ZipEntries implements BundleEntries {
    /** Every spreadsheet of Excel or LibreOffice is a zip with one of these. Its XML would be counted as lines. */
    private static final Set<String> OFFICE_PARTS = Set.of("[Content_Types].xml", "xl/workbook.xml", "mimetype");

    private final Source zip;
    private @Nullable ZipArchiveEntry entry;

    private ZipEntries(Source zip) {
        this.zip = zip;
    }

    public static BundleEntries streamed(Source zip, InputStream in) {
        return new Streamed(zip, in);
    }

    /** Null unless one index covers it: when it is cut short, or is several zips. */
    public static @Nullable BundleEntries indexed(Source zip, ReadableStorage storage) throws IOException {
        SeekableByteChannel channel = new StorageChannel(storage, zip);
        try {
            if (ZipEnd.coversFile(channel)) {
                return new Indexed(
                        zip,
                        ZipFile.builder()
                                .setSeekableByteChannel(channel)
                                .setIgnoreLocalFileHeader(true)
                                .get());
            }
        } catch (IOException e) {
            // Reading from the front finds the damage, and what came before it.
        }
        channel.close();
        return null;
    }

    abstract @Nullable ZipArchiveEntry nextOfAnyKind() throws IOException;

    /** Null if it is encrypted, or packed in an unknown way. */
    abstract @Nullable InputStream bytesOf(ZipArchiveEntry file) throws IOException;

    @Override
    public final @Nullable ArchiveEntry next() throws IOException {
        do {
            entry = nextOfAnyKind();
        } while (entry != null && (entry.isDirectory() || entry.isUnixSymlink()));
        if (entry != null && OFFICE_PARTS.contains(entry.getName())) {
            throw Failure.run(zip + " is an Office document, which logtally does not read; export it as text first");
        }
        return entry;
    }

    /** Verifies the entry's checksum at its end, which Commons Compress does not. */
    @Override
    public final InputStream open() throws IOException {
        ZipArchiveEntry file = requireNonNull(entry);
        InputStream bytes = bytesOf(file);
        if (bytes == null) {
            String why = file.getGeneralPurposeBit().usesEncryption() ? "is encrypted" : "is packed in an unknown way";
            throw Failure.run(zip + "/" + Printable.of(file.getName()) + " " + why + "; unpack it first");
        }
        CheckedInputStream checked = new CheckedInputStream(bytes, new CRC32());
        return new BulkInput(checked) {
            private boolean ended;

            @Override
            protected int readSome(byte[] into, int from, int length) throws IOException {
                int count = ended ? -1 : checked.read(into, from, length);
                if (count < 0 && !ended) {
                    ended = true;
                    readTrailer();
                    if (file.getCrc() != checked.getChecksum().getValue()) {
                        throw new IOException("a checksum is wrong");
                    }
                }
                return count;
            }
        };
    }

    /** Makes the checksum of the entry known, once its bytes have been read. */
    void readTrailer() throws IOException {}

    private static final class Indexed extends ZipEntries {
        private final ZipFile file;
        private final Enumeration<ZipArchiveEntry> entries;

        Indexed(Source zip, ZipFile file) {
            super(zip);
            this.file = file;
            entries = file.getEntriesInPhysicalOrder();
        }

        @Override
        @Nullable
        ZipArchiveEntry nextOfAnyKind() {
            return entries.hasMoreElements() ? entries.nextElement() : null;
        }

        @Override
        @Nullable
        InputStream bytesOf(ZipArchiveEntry entry) throws IOException {
            return file.canReadEntryData(entry) ? file.getInputStream(entry) : null;
        }

        @Override
        public boolean hasIndex() {
            return true;
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }

    /** Reads on after the end of a zip, so that zips may be joined with {@code cat}. */
    private static final class Streamed extends ZipEntries {
        private static final int BUFFER_SIZE = 64 << 10;

        private final PushbackInput rest;
        private final FullReadInput watched;
        private OneZip entries;

        /** The library reads an entry's trailer only on its way to the next entry, which then waits here. */
        private @Nullable ZipArchiveEntry following;

        private @Nullable IOException followingDamage;
        private boolean isAhead;

        Streamed(Source zip, InputStream in) {
            super(zip);
            rest = new PushbackInput(new BufferedInputStream(in, BUFFER_SIZE));
            watched = new FullReadInput(rest);
            entries = new OneZip(watched);
        }

        @Override
        void readTrailer() throws IOException {
            ZipArchiveEntry read = requireNonNull(following);
            isAhead = true;
            try {
                following = readEntry();
            } catch (IOException e) {
                followingDamage = e;
                if (read.getCrc() == ZipArchiveEntry.CRC_UNKNOWN) {
                    throw e;
                }
            }
        }

        @Override
        @Nullable
        ZipArchiveEntry nextOfAnyKind() throws IOException {
            if (followingDamage != null) {
                throw followingDamage;
            }
            following = isAhead ? following : readEntry();
            isAhead = false;
            return following;
        }

        private @Nullable ZipArchiveEntry readEntry() throws IOException {
            ZipArchiveEntry next = entries.getNextEntry();
            while (next == null && startNextZip()) {
                next = entries.getNextEntry();
            }
            return next;
        }

        private boolean startNextZip() throws IOException {
            // Commons Compress reports no error for a zip that is cut off between two files.
            if (watched.metEnd) {
                throw new EOFException();
            }
            byte[] unused = entries.takeReadAhead();
            rest.unread(unused, 0, unused.length);
            if (!rest.skipZeros()) {
                return false;
            }
            if (BundleKind.of(rest, Integer.BYTES) != BundleKind.ZIP) {
                throw new IOException("it holds bytes that are not zip");
            }
            entries.close();
            entries = new OneZip(watched);
            return true;
        }

        @Override
        @Nullable
        InputStream bytesOf(ZipArchiveEntry entry) {
            return entries.canReadEntryData(entry) ? CloseShieldInputStream.wrap(entries) : null;
        }

        @Override
        public void close() throws IOException {
            entries.close();
        }
    }

    private static final class OneZip extends ZipArchiveInputStream {
        OneZip(FullReadInput bytes) {
            super(bytes, UTF_8.name(), true, true);
        }

        /**
         * The bytes that the library has read past the zip's end. {@code available} counts only those, since a
         * {@link FullReadInput} reports none of its own.
         */
        byte[] takeReadAhead() throws IOException {
            return in.readNBytes(in.available());
        }
    }
}
