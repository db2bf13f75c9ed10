package logtally.formats.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import logtally.core.Failure;
import logtally.core.input.Slice;
import logtally.core.input.Source;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** A source's bytes, unpacked and decoded to UTF-8. They end early if {@link #damage} says so. */
final class Content implements Closeable {
    /** Logs do get packed twice, by a rotation and then by a backup. An archive can also hold itself. */
    private static final int MAX_PACKINGS = 4;

    final Source source;
    private final StoredInput stored;
    private final List<Unpacked> archives = new ArrayList<>();
    private Lookahead bytes;
    private boolean decoded;

    /** Takes the bytes as they are. */
    Content(Source source, StoredInput stored) {
        this.source = source;
        this.stored = stored;
        bytes = new Lookahead(stored);
    }

    /** Looks at the first bytes, and adds the layers that they call for. Closes the source if it fails. */
    static Content sniff(Source source, StoredInput stored, @Nullable String encoding) throws IOException {
        Content content = new Content(source, stored);
        try {
            content.addLayers(encoding);
            return content;
        } catch (IOException | RuntimeException e) {
            content.close();
            throw e;
        }
    }

    private void addLayers(@Nullable String encoding) throws IOException {
        // A log that grows from a few bytes must not be read past its planned size just to be sniffed.
        Magic magic = new Magic(bytes.peek(source.size > 0 ? (int) Math.min(source.size, Magic.BYTES) : Magic.BYTES));
        for (Codec codec = magic.codec(); codec != null; codec = magic.codec()) {
            if (archives.size() == MAX_PACKINGS) {
                throw Failure.run(source + " is packed more than " + MAX_PACKINGS + " times; unpack it first");
            }
            Unpacked archive = new Unpacked(codec, bytes);
            archives.add(archive);
            bytes = new Lookahead(archive);
            magic = new Magic(bytes.peek(Magic.BYTES));
        }
        magic.refuseIfNotText(source);
        if (archives.isEmpty()) {
            stored.stopAtPlannedSize();
        }
        String charset = magic.charset(encoding);
        if (charset != null) {
            bytes = new Lookahead(Decoding.toUtf8(bytes, charset));
            decoded = true;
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

    Lookahead bytes() {
        return bytes;
    }

    /** From now on the bytes, which stand at {@code position}, pass through the layer that is returned. */
    CheckedContent checked(long position, Slice slice) {
        CheckedContent checked = new CheckedContent(bytes, position, slice);
        bytes = new Lookahead(checked);
        return checked;
    }

    boolean isPlain() {
        return archives.isEmpty() && !decoded && !source.isPipe();
    }

    long storedPosition() {
        return stored.position();
    }

    /** Why the bytes ended early, or null. */
    @Nullable
    String damage() {
        for (Unpacked archive : archives) {
            if (archive.damage() != null) {
                return archive.damage();
            }
        }
        return null;
    }

    void failIfDamaged() {
        if (damage() != null) {
            throw Failure.run("cannot read " + source + ": " + damage() + "; --salvage keeps its whole lines");
        }
    }

    /** The bytes, with a failure in place of an early end. */
    InputStream strictBytes() {
        return new BulkInput() {
            @Override
            int readSome(byte[] into, int from, int length) throws IOException {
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
        };
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}
