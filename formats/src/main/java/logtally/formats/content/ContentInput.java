package logtally.formats.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import logtally.core.Failure;
import logtally.core.input.Reading;
import logtally.core.input.Slice;
import logtally.core.input.Source;
import logtally.formats.codec.Codec;
import logtally.formats.codec.DecompressingInput;
import logtally.formats.codec.FileSignature;
import logtally.formats.codec.RecordInput;
import logtally.formats.codec.TextSample;
import logtally.formats.storage.BulkInput;
import logtally.formats.storage.ByteRanges;
import logtally.formats.storage.PushbackInput;
import logtally.formats.storage.StoredInput;
import logtally.formats.table.AvroInput;
import logtally.formats.table.ContainerInput;
import logtally.formats.table.SequenceFileInput;
import logtally.formats.table.TableFile;
import logtally.formats.table.TableInput;
import logtally.parse.catalogue.Catalogue;
import logtally.parse.catalogue.ExportSpec;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** A source's bytes, unpacked, decoded to UTF-8, and with LF after lines. Damage is a {@link Failure} where they end. */
public final class ContentInput extends BulkInput {
    /** Logs do get packed twice, by a rotation and then by a backup. An archive can also hold itself. */
    private static final int MAX_NESTING = 4;

    public final Source source;
    private final StoredInput stored;
    private final List<DecompressingInput> archives = new ArrayList<>();
    private PushbackInput bytes;
    private @Nullable RecordInput records;
    private boolean converted;

    /** Takes the bytes as they are. */
    public ContentInput(Source source, StoredInput stored) {
        super(stored);
        this.source = source;
        this.stored = stored;
        bytes = new PushbackInput(stored);
    }

    /** Looks at the first bytes, and adds the layers that they call for. Closes the source if it fails. */
    public static ContentInput sniff(Source source, StoredInput stored, Reading reading) throws IOException {
        ContentInput content = new ContentInput(source, stored);
        try {
            content.addLayers(reading);
            return content;
        } catch (IOException | RuntimeException e) {
            content.close();
            throw e;
        }
    }

    /** {@code lines} are made from the stored bytes, and need nothing more. */
    public static ContentInput ofPiece(Source source, StoredInput stored, InputStream lines) {
        ContentInput content = new ContentInput(source, stored);
        content.bytes = new PushbackInput(lines);
        content.records = lines instanceof RecordInput ? (RecordInput) lines : null;
        return content;
    }

    /** Whether its lines are made from records. */
    public boolean hasRecords() {
        return records != null && records.holdsRecords();
    }

    /** As {@link SliceEnd#gap}. */
    @Nullable
    public String gap() {
        return records instanceof JsonRecordInput ? ((JsonRecordInput) records).gap : null;
    }

    /** Whether its lines are the records of a JSON document. */
    public boolean isDocument() {
        return records != null && !(records instanceof ContainerInput) && table() == null;
    }

    /** The signature of the bytes that the layers so far give. */
    public FileSignature signature() throws IOException {
        // A log that grows from a few bytes must not be read past its planned size just to be sniffed.
        long limit = source.size > 0 && archives.isEmpty() ? source.size : Long.MAX_VALUE;
        int length = (int) Math.min(limit, TextSample.USUAL_BYTES);
        FileSignature signature = new FileSignature(bytes.peekLine(length));
        return signature.needsMoreThanLine() ? new FileSignature(bytes.peek(length)) : signature;
    }

    /** Takes off every layer of packing, and returns the signature of what is left. Does nothing the second time. */
    public FileSignature unpack() throws IOException {
        FileSignature signature = signature();
        for (Codec codec = signature.codec(); codec != null; codec = signature.codec()) {
            if (archives.size() == MAX_NESTING) {
                throw Failure.run(source + " is packed more than " + MAX_NESTING + " times; unpack it first");
            }
            DecompressingInput archive = new DecompressingInput(
                    codec,
                    bytes,
                    stored.isReadWhole && archives.isEmpty()
                            ? OptionalLong.of(source.isPipe() ? -1 : source.size)
                            : OptionalLong.empty());
            archives.add(archive);
            bytes = new PushbackInput(archive);
            signature = signature();
        }
        return signature;
    }

    public void addLayers(Reading reading) throws IOException {
        FileSignature signature = unpack();
        readRecords(tableFor(signature, 0, Slice.END));
        if (records != null) {
            return;
        }
        signature.refuseIfNotText(source);
        if (archives.isEmpty()) {
            stored.stopAtPlannedSize();
        }
        readRecords(containerFor(signature));
        if (!signature.isAvro()) {
            addTextLayers(records == null ? signature : signature(), reading.encoding);
        }
        if (records == null && reading.jsonRecords) {
            ExportSpec wrapper = JsonProbe.wrapperOf(bytes, Catalogue.of(reading));
            readRecords(wrapper == null ? null : Records.ofJson(bytes, wrapper));
        }
    }

    /** The row groups that start in a range, if it is Parquet or ORC and can be read in any order. */
    @Nullable
    public TableInput tableFor(FileSignature signature, long from, long to) {
        ByteRanges ranges = archives.isEmpty() ? stored.ranges : null;
        boolean isOrc = ranges != null && signature.mayBeOrc() && (signature.isOrc() || TableFile.endsAsOrc(ranges));
        return ranges != null && (isOrc || signature.isParquet())
                ? new TableInput(TableFile.open(source, ranges, isOrc), from, to)
                : null;
    }

    /** Null unless its rows come from Parquet or ORC. */
    @Nullable
    public TableInput table() {
        return records instanceof TableInput ? (TableInput) records : null;
    }

    /** A reader of the bytes so far, if they are a SequenceFile or Avro. */
    @Nullable
    public ContainerInput containerFor(FileSignature signature) {
        return signature.isAvro() || signature.isSequenceFile() ? Records.ofContainer(source, bytes, signature) : null;
    }

    private void readRecords(@Nullable RecordInput layer) {
        if (layer != null) {
            records = layer;
            bytes = new PushbackInput(layer);
        }
    }

    private void addTextLayers(FileSignature signature, @Nullable String encoding) throws IOException {
        String charset = signature.charset(encoding);
        if (charset != null) {
            bytes = new PushbackInput(Decoding.toUtf8(bytes, charset));
            converted = true;
        }
        TextSample sample = TextSample.ofUnusual(bytes);
        if (sample != null) {
            refuseIfNotText(sample);
            if (sample.endsLinesWithCarriageReturn()) {
                bytes = new PushbackInput(new CarriageReturnInput(bytes));
                converted = true;
            }
        }
    }

    private void refuseIfNotText(TextSample sample) {
        String wide = sample.wideEncoding();
        if (wide != null) {
            throw Failure.run(
                    source + " looks like " + wide + " with no byte-order mark; if it is, give --encoding " + wide);
        }
        if (sample.isBinary()) {
            String cause = damage() == null ? "" : ", and " + damage();
            throw Failure.run(
                    source + " holds binary data, not text" + cause + "; leave it out, or export it as text first");
        }
    }

    /** A class of its own, so that the JVM does not load these readers just to verify ContentInput. */
    private static final class Records {
        static RecordInput ofJson(InputStream in, ExportSpec wrapper) {
            return new JsonRecordInput(in, wrapper);
        }

        static ContainerInput ofContainer(Source source, InputStream in, FileSignature signature) {
            return signature.isAvro() ? new AvroInput(source, in) : new SequenceFileInput(source, in);
        }
    }

    /** A class of its own, so that Commons IO is loaded only for a file that must be decoded. */
    private static final class Decoding {
        static InputStream toUtf8(InputStream in, String charset) throws IOException {
            return ReaderInputStream.builder()
                    .setReader(new InputStreamReader(in, charset))
                    .setCharset(UTF_8)
                    .get();
        }
    }

    /** The same bytes, which simply end early if {@link #damage} says so. */
    public PushbackInput bytes() {
        return bytes;
    }

    /** From now on the bytes, which stand at {@code position}, pass through the layer that is returned. */
    public ChecksummingInput checksumming(long position, Slice slice) {
        ChecksummingInput checksumming = new ChecksummingInput(bytes, position, slice);
        bytes = new PushbackInput(checksumming);
        return checksumming;
    }

    public boolean isPlain() {
        return archives.isEmpty() && records == null && !converted && !source.isPipe();
    }

    /** Whether its one layer is bzip2, a container or a table, any of which can be entered in the middle. */
    public boolean hasOnlyBlocks() {
        return archives.isEmpty() ? records != null && !isDocument() && !converted : onlyCodec() == Codec.BZIP2;
    }

    /** Null unless an archive is its one layer. */
    @Nullable
    public Codec onlyCodec() {
        return archives.size() == 1 && records == null && !converted ? archives.get(0).codec : null;
    }

    public long storedPosition() {
        TableInput table = table();
        return table == null ? stored.position() : table.position();
    }

    /** Why the bytes ended early, or null. */
    @Nullable
    public String damage() {
        if (stored.damage() != null) {
            return stored.damage();
        }
        for (DecompressingInput archive : archives) {
            if (archive.damage != null) {
                return archive.damage;
            }
        }
        return records == null ? null : records.damage;
    }

    public void failIfDamaged() {
        if (damage() != null) {
            throw Failure.run("cannot read " + source + ": " + damage() + "; --salvage keeps its whole "
                    + (hasRecords() ? "records" : "lines"));
        }
    }

    @Override
    protected int readSome(byte[] into, int from, int length) throws IOException {
        int count = bytes.read(into, from, length);
        if (count < 0) {
            failIfDamaged();
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}
