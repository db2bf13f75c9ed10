package logtally.formats.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import logtally.core.Failure;
import logtally.core.input.Reading;
import logtally.core.input.Slice;
import logtally.core.input.Source;
import logtally.formats.storage.BulkInput;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** A source's bytes, unpacked, decoded to UTF-8, and with LF after lines. Damage is a {@link Failure} where they end. */
final class ContentInput extends BulkInput {
    /** Logs do get packed twice, by a rotation and then by a backup. An archive can also hold itself. */
    private static final int MAX_NESTING = 4;

    final Source source;
    private final StoredInput stored;
    private final List<DecompressingInput> archives = new ArrayList<>();
    private PushbackInput bytes;
    private @Nullable RecordInput records;
    private boolean converted;

    /** Takes the bytes as they are. */
    ContentInput(Source source, StoredInput stored) {
        super(stored);
        this.source = source;
        this.stored = stored;
        bytes = new PushbackInput(stored);
    }

    /** Looks at the first bytes, and adds the layers that they call for. Closes the source if it fails. */
    static ContentInput sniff(Source source, StoredInput stored, @Nullable String encoding) throws IOException {
        ContentInput content = new ContentInput(source, stored);
        try {
            content.addLayers(encoding);
            return content;
        } catch (IOException | RuntimeException e) {
            content.close();
            throw e;
        }
    }

    static ContentInput sniff(Source source, StoredInput stored, Reading reading) throws IOException {
        ContentInput content = sniff(source, stored, reading.encoding);
        try {
            content.unwrapJson(reading);
            return content;
        } catch (IOException | RuntimeException e) {
            content.close();
            throw e;
        }
    }

    void addLayers(Reading reading) throws IOException {
        addLayers(reading.encoding);
        unwrapJson(reading);
    }

    private void unwrapJson(Reading reading) throws IOException {
        List<String> fields = hasRecords() ? null : reading.jsonFields;
        JsonWrapper wrapper = fields == null ? null : JsonProbe.wrapperOf(bytes, fields);
        if (wrapper != null) {
            readRecords(Records.ofJson(bytes, wrapper));
        }
    }

    private void readRecords(RecordInput layer) {
        records = layer;
        bytes = new PushbackInput(layer);
        converted = true;
    }

    /** Whether its lines are made from records. */
    boolean hasRecords() {
        return records != null;
    }

    /** Of the bytes that the layers so far give. */
    FileSignature signature() throws IOException {
        // A log that grows from a few bytes must not be read past its planned size just to be sniffed.
        long limit = source.size > 0 && archives.isEmpty() ? source.size : Long.MAX_VALUE;
        int length = (int) Math.min(limit, TextSample.USUAL_BYTES);
        FileSignature signature = new FileSignature(bytes.peekLine(length));
        return signature.needsMoreThanLine() ? new FileSignature(bytes.peek(length)) : signature;
    }

    /** Takes off every layer of packing, and returns the signature of what is left. Does nothing the second time. */
    FileSignature unpack() throws IOException {
        FileSignature signature = signature();
        for (Codec codec = signature.codec(); codec != null; codec = signature.codec()) {
            if (archives.size() == MAX_NESTING) {
                throw Failure.run(source + " is packed more than " + MAX_NESTING + " times; unpack it first");
            }
            DecompressingInput archive = new DecompressingInput(codec, bytes);
            archives.add(archive);
            bytes = new PushbackInput(archive);
            signature = signature();
        }
        return signature;
    }

    void addLayers(@Nullable String encoding) throws IOException {
        FileSignature signature = unpack();
        signature.refuseIfNotText(source);
        if (archives.isEmpty()) {
            stored.stopAtPlannedSize();
        }
        if (signature.isAvro()) {
            readRecords(Records.ofAvro(source, bytes));
            return;
        }
        if (signature.isSequenceFile()) {
            readRecords(Records.ofSequenceFile(source, bytes));
            signature = signature();
        }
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

    /** Apart, because verifying a class loads the streams that it hands on. */
    private static final class Records {
        static RecordInput ofJson(InputStream in, JsonWrapper wrapper) {
            return new JsonRecordInput(in, wrapper);
        }

        static RecordInput ofAvro(Source source, InputStream in) {
            return new AvroInput(source, in);
        }

        static RecordInput ofSequenceFile(Source source, InputStream in) {
            return new SequenceFileInput(source, in);
        }
    }

    /** Apart, so that the library is loaded only for a file that needs it. */
    private static final class Decoding {
        static InputStream toUtf8(InputStream in, String charset) throws IOException {
            return ReaderInputStream.builder()
                    .setReader(new InputStreamReader(in, charset))
                    .setCharset(UTF_8)
                    .get();
        }
    }

    /** The same bytes, which simply end early if {@link #damage} says so. */
    PushbackInput bytes() {
        return bytes;
    }

    /** From now on the bytes, which stand at {@code position}, pass through the layer that is returned. */
    ChecksummingInput checksumming(long position, Slice slice) {
        ChecksummingInput checksumming = new ChecksummingInput(bytes, position, slice);
        bytes = new PushbackInput(checksumming);
        return checksumming;
    }

    boolean isPlain() {
        return archives.isEmpty() && !converted && !source.isPipe();
    }

    long storedPosition() {
        return stored.position();
    }

    /** Why the bytes ended early, or null. */
    @Nullable
    String damage() {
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

    void failIfDamaged() {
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
