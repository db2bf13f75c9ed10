package logtally.mapper.derived;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.Lines;

/** Reads a side file that is text, as people save it. */
public final class SideText {
    private static final int MAX_BYTES = 128 << 20;

    private SideText() {}

    /** Its bytes without a mark, in UTF-8 if they were UTF-16. Messages call it by {@code name}. */
    public static byte[] read(String name, Path path) {
        byte[] content;
        try {
            if (Files.size(path) > MAX_BYTES) {
                throw refusal(name, "is over the limit of " + (MAX_BYTES >> 20) + " MiB; leave out columns or rows");
            }
            content = Files.readAllBytes(path);
        } catch (IOException e) {
            throw Failure.io("cannot read " + name, e);
        }
        int mark = content.length < 2 ? 0 : ByteBuffer.wrap(content).getChar();
        Span text = Span.of(mark == 0xFEFF || mark == 0xFFFE ? new String(content, UTF_16).getBytes(UTF_8) : content);
        Lines.withoutMarks(text);
        if (Bytes.indexOf(text.bytes, text.from, text.to, 0) < text.to) {
            throw refusal(name, "is not text; save it in UTF-8, and do not compress it");
        }
        return text.toArray();
    }

    private static Failure refusal(String name, String cause) {
        return Failure.usage(Printable.of(name + " " + cause));
    }
}
