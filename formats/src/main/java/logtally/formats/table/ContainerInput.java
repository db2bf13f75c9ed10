package logtally.formats.table;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.bytes.ByteBuilder;
import logtally.core.input.Source;
import logtally.formats.codec.RecordInput;
import org.jspecify.annotations.Nullable;

/** A file of binary records after a header, which ends with a random marker that comes again between the records. */
public abstract class ContainerInput extends RecordInput {
    public static final int MARKER_BYTES = 16;

    private static final int BUFFER_SIZE = 64 << 10;

    DataInputStream in;

    private final String description;
    private final byte[] marker = new byte[MARKER_BYTES];
    private final byte[] found = new byte[MARKER_BYTES];
    private boolean started;
    private @Nullable MarkedRange range;

    ContainerInput(String kind, Source source, InputStream in) {
        super("the " + kind, in);
        description = "the " + kind + " " + source;
        this.in = new DataInputStream(new BufferedInputStream(in, BUFFER_SIZE));
    }

    /** Reads the file's header, up to its sync marker. */
    abstract void readHeader() throws IOException;

    /** As {@link #convert}. */
    abstract boolean convertRecords(ByteBuilder into) throws IOException;

    public final byte[] marker() throws IOException {
        if (!started) {
            started = true;
            readHeader();
            in.readFully(marker);
        }
        return marker;
    }

    /** Takes the records from elsewhere in the file: from just after a marker. */
    public final void continueWith(MarkedRange records) {
        range = records;
        in = new DataInputStream(new BufferedInputStream(records, BUFFER_SIZE));
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    @Override
    protected final boolean convert(ByteBuilder into) throws IOException {
        marker();
        return convertRecords(into);
    }

    final void checkMarker() throws IOException {
        in.readFully(found);
        if (!Arrays.equals(found, marker)) {
            throw new IOException("a sync marker is wrong");
        }
    }

    /** Whether no byte of the file follows those that were read. */
    final boolean isAtEndOfFile() throws IOException {
        return !hasMore(in) && (range == null || range.endsFile());
    }

    /** The error for a file that is undamaged, but of an unsupported kind. */
    final Failure refusal(String cause) {
        return Failure.run(
                Printable.of(description + " " + cause + ", which logtally does not read; export it as text first"));
    }
}
