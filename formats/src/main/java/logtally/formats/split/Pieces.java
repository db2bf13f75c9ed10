package logtally.formats.split;

import java.io.IOException;
import java.io.InputStream;
import logtally.core.Failure;
import logtally.core.input.Framing;
import logtally.core.input.Reading;
import logtally.core.input.Slice;
import logtally.core.input.Source;
import logtally.formats.codec.ArchiveMembers;
import logtally.formats.codec.Codec;
import logtally.formats.content.ContentInput;
import logtally.formats.storage.ReadableStorage;
import logtally.formats.storage.StoredInput;
import logtally.formats.table.ContainerInput;
import logtally.formats.table.MarkedRange;
import logtally.formats.table.TableInput;
import logtally.parse.detect.Formats;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads parts of files that cannot be entered at any line: CSV, bzip2, gzip and zstd of many members, and the files of {@code formats.table}.
 * Each end of a slice moves on to a place that is sure to start a record, and its neighbour finds the same place.
 */
public final class Pieces {
    /** At both its ends, a piece of CSV looks for a quote, and one of gzip checks a member. It should be this many such searches long. */
    private static final int SEARCHES_PER_PIECE = 8;

    /** Looking for a second member means reading the start of a file twice, so only a large one is looked at. */
    private static final long LEAST_BYTES_OF_MEMBERS = 64 << 20;

    private static final long MOST_BYTES_OF_FIRST_MEMBER = 8 << 20;

    private final ReadableStorage storage;
    private final Reading reading;

    public Pieces(ReadableStorage storage, Reading reading) {
        this.storage = storage;
        this.reading = reading;
    }

    /** Takes a slice that is a whole source, and marks it as one that may be cut into pieces, if its format allows. */
    public Slice allowCuts(Slice whole) {
        Source source = whole.source;
        if (source.scan() != null) {
            return whole.cutByStoredBytes(1);
        }
        if (source.plain && source.framing.hasQuotedRows()) {
            return whole.cutByStoredBytes((long) SEARCHES_PER_PIECE * quoteSearch(source));
        }
        // Salvaging stops at the first damage, of which a later piece knows nothing.
        if (source.framing != Framing.LINES || reading.salvage || Formats.joinersOf(source, reading) != null) {
            return whole;
        }
        try (ContentInput content = ContentInput.sniff(source, stored(source, 0), reading)) {
            long least =
                    content.hasOnlyBlocks() ? 1 : SEARCHES_PER_PIECE * smallFirstMember(source, content.onlyCodec());
            return least > 0 ? whole.cutByStoredBytes(least) : whole;
        } catch (IOException e) {
            throw Failure.io("cannot read " + source, e);
        }
    }

    /** The size of the first member of a large archive, if it is small; otherwise 0. */
    private long smallFirstMember(Source source, @Nullable Codec codec) throws IOException {
        if (codec == null || !ArchiveMembers.canBeFoundIn(codec) || source.size < LEAST_BYTES_OF_MEMBERS) {
            return 0;
        }
        long second = membersOf(source, codec).firstStart(1, MOST_BYTES_OF_FIRST_MEMBER);
        return second < MOST_BYTES_OF_FIRST_MEMBER ? second : 0;
    }

    private ArchiveMembers membersOf(Source source, Codec codec) {
        return new ArchiveMembers(codec, offset -> stored(source, offset));
    }

    /** The whole lines or rows that a piece owns. */
    public ContentInput open(Slice piece) {
        try {
            return piece.source.plain ? rowsOf(piece) : unpacked(piece);
        } catch (IOException e) {
            throw Failure.io("cannot read " + piece.source, e);
        }
    }

    private ContentInput rowsOf(Slice piece) throws IOException {
        long from = rowStart(piece.source, piece.from);
        long to = rowStart(piece.source, piece.to);
        StoredInput stored = stored(piece.source, from);
        InputStream rows = BoundedInputStream.builder()
                .setInputStream(stored)
                .setMaxCount(Math.max(0, to - from))
                .get();
        return ContentInput.ofPiece(piece.source, stored, rows);
    }

    private long rowStart(Source source, long offset) throws IOException {
        if (offset == 0 || offset >= source.size) {
            return Math.min(offset, source.size);
        }
        try (StoredInput stored = stored(source, offset - 1)) {
            stored.stopAtPlannedSize();
            return new RowStartFinder(source.framing.separator(), quoteSearch(source)).find(stored, offset - 1);
        }
    }

    private int quoteSearch(Source source) {
        return new RowEndFinder(source.framing).searchLimit(reading.maxLine);
    }

    private ContentInput unpacked(Slice piece) throws IOException {
        Source source = piece.source;
        ContainerInput container;
        try (ContentInput start = new ContentInput(source, stored(source, 0))) {
            Codec codec = start.signature().codec();
            if (codec != null && ArchiveMembers.canBeFoundIn(codec)) {
                return unpacked(piece, codec);
            }
            TableInput table = start.tableFor(start.signature(), piece.from, piece.to);
            if (table != null) {
                return ContentInput.ofPiece(source, new StoredInput(source, InputStream.nullInputStream(), 0), table);
            }
            container = start.containerFor(start.signature());
            if (container != null) {
                container.marker(); // Reads the header.
            }
        }
        StoredInput stored = stored(source, piece.from);
        if (container == null) {
            return ContentInput.ofPiece(source, stored, new Bzip2Piece(stored, piece.from, piece.to));
        }
        stored.stopAtPlannedSize();
        container.continueWith(new MarkedRange(stored, container.marker(), piece.from, piece.to));
        return ContentInput.ofPiece(source, stored, container);
    }

    private ContentInput unpacked(Slice piece, Codec codec) throws IOException {
        Source source = piece.source;
        ArchiveMembers members = membersOf(source, codec);
        long end = Math.min(piece.to, source.size);
        long from = piece.from == 0 ? 0 : members.firstStart(piece.from, end);
        StoredInput stored = stored(source, from);
        if (from == end) {
            return ContentInput.ofPiece(
                    source,
                    stored,
                    BoundedInputStream.builder()
                            .setInputStream(stored)
                            .setMaxCount(0)
                            .get());
        }
        long to = members.firstStart(end, source.size);

        IORunnable checkEnds = () -> refuseFalseStarts(source, members, from, to);
        return ContentInput.ofPiece(
                source, stored, new MembersPiece(codec, stored, to - from, from == 0, to == source.size, checkEnds));
    }

    private static void refuseFalseStarts(Source source, ArchiveMembers members, long... starts) throws IOException {
        for (long start : starts) {
            if (members.isFalseStart(start)) {
                throw Failure.run("cannot split " + source + ": it holds another archive at byte " + start
                        + "; with --salvage, or from a pipe, it is read in one piece");
            }
        }
    }

    private StoredInput stored(Source source, long offset) throws IOException {
        return StoredInput.ofFile(storage, source, offset);
    }
}
