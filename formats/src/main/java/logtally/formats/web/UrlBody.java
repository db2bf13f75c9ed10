package logtally.formats.web;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import logtally.formats.storage.BulkInput;
import org.jspecify.annotations.Nullable;

/** The body of a URL, each byte once, over as many requests as it takes. */
final class UrlBody extends BulkInput {
    /** Failures in a row that bring no new byte. */
    private static final int MAX_TRIES = 7;

    private static final int SKIP_STEP = 64 << 10;
    private static final String CHANGED = "it changed while it was being read; run again";

    static final String NO_RANGES =
            "Parquet and ORC are read in parts, and the server does not send ranges; download it first";

    private final WebClient client;
    private final Url url;
    private final Predicate<byte[]> isText;
    private final BodyEnds ends = new BodyEnds();

    /** The checksum of the bytes returned so far, to check a reply that starts again from the beginning. */
    private final CRC32 checksum = new CRC32();

    private long position;
    /** 0 unless only a part is wanted. */
    private long partEnd;

    private int failures;
    private @Nullable InputStream body;

    /** What the first reply said of the file. */
    private Version version = new Version(null, null, -1);

    private long modifiedMillis;
    private String mediaType = "";

    /** The file's length according to the current reply; -1 if it does not say. */
    private long replyLength;

    private boolean isChunked;

    UrlBody(WebClient client, Url url, Predicate<byte[]> isText) {
        super(() -> {});
        this.client = client;
        this.url = url;
        this.isText = isText;
    }

    /** Known once something has been read. The present time, if the server tells none. */
    long modifiedMillis() {
        return modifiedMillis;
    }

    /** Known once something has been read; -1 if the server does not tell. */
    long length() {
        return version.length;
    }

    /** Opens a range of the same version of the file that this body is reading. */
    UrlBody part(long from, long to) {
        UrlBody part = new UrlBody(client, url, isText);
        part.version = version;
        part.position = from;
        part.partEnd = to;
        return part;
    }

    /** Known once something has been read. In lower case, with no parameters. */
    String mediaType() {
        return mediaType;
    }

    @Override
    protected int readSome(byte[] bytes, int from, int length) throws IOException {
        while (true) {
            try {
                return readOnce(bytes, from, length);
            } catch (IOException e) {
                close();
                backOff(WebFault.of(e, true));
            }
        }
    }

    private int readOnce(byte[] bytes, int from, int length) throws IOException {
        int count = (body == null ? request() : body).read(bytes, from, length);
        if (count < 0) {
            checkEnd();
        }
        if (count > 0) {
            checksum.update(bytes, from, count);
            ends.add(bytes, from, from + count);
            position += count;
            failures = 0;
        }
        return count;
    }

    /** The JDK reports a broken connection only for a chunked body. Otherwise it looks like the end, so this checks. */
    private void checkEnd() throws IOException {
        long length = Math.max(version.length, replyLength);
        if (position < length) {
            throw new EOFException();
        }
        if (length < 0 && !isChunked && ends.isInMidLine(mediaType, isText)) {
            throw new WebFault(
                    WebFault.Kind.TEMPORARY, "the transfer, of no stated length, broke off in the middle of a line");
        }
    }

    private void backOff(WebFault fault) throws IOException {
        if (fault.kind != WebFault.Kind.TEMPORARY) {
            // Once bytes have been counted, a 404 or 403 must fail the run, and not be skipped as a gap in a range.
            throw position == 0
                    ? fault
                    : WebFault.permanent(
                            fault.kind == WebFault.Kind.NOT_FOUND ? CHANGED : String.valueOf(fault.getMessage()));
        }
        if (++failures == MAX_TRIES) {
            throw WebFault.permanent(fault.getMessage() + ", at the last of " + MAX_TRIES + " tries");
        }
        long pause = TimeUnit.MILLISECONDS.toNanos(client.options.backOffMillis) << (failures - 1);
        // Connections that failed together should not come back together.
        Pacer.sleep(pause + ThreadLocalRandom.current().nextLong(pause / 2 + 1));
    }

    /** Returns the body from {@link #position}. */
    private InputStream request() throws IOException {
        boolean resumes = position > 0 && version.identifiesBytes() && position < version.length;
        HttpURLConnection reply =
                client.get(url, partEnd > 0 ? position + "-" + (partEnd - 1) : resumes ? position + "-" : null);
        InputStream in = reply.getInputStream();
        body = in;
        boolean isPart = reply.getResponseCode() == HttpURLConnection.HTTP_PARTIAL;
        Version sent = new Version(
                reply.getHeaderField("ETag"),
                reply.getHeaderField("Last-Modified"),
                isPart ? wholeLength(reply) : reply.getContentLengthLong());
        replyLength = sent.length;
        isChunked = "chunked".equalsIgnoreCase(reply.getHeaderField("Transfer-Encoding"));
        if (partEnd > 0 && !isPart) {
            throw WebFault.permanent(NO_RANGES);
        } else if (position == 0 && partEnd == 0) {
            version = sent;
            modifiedMillis = reply.getHeaderFieldDate("Last-Modified", System.currentTimeMillis());
            mediaType = String.valueOf(reply.getContentType())
                    .split(";", -1)[0]
                    .strip()
                    .toLowerCase(Locale.ROOT);
        } else if (version.differsFrom(sent) || (!isPart && !startsTheSame(in))) {
            throw WebFault.permanent(CHANGED);
        }
        return in;
    }

    private long wholeLength(HttpURLConnection part) throws WebFault {
        Matcher range = Pattern.compile("bytes " + position + "-\\d+/(\\d{1,18}|\\*)")
                .matcher(String.valueOf(part.getHeaderField("Content-Range")));
        if (!range.matches()) {
            throw WebFault.permanent("the server sent another part of it than was asked for");
        }
        return range.group(1).equals("*") ? -1 : Long.parseLong(range.group(1));
    }

    /** Reads past the bytes that were already returned, and checks that they are the same. */
    private boolean startsTheSame(InputStream in) throws IOException {
        CRC32 again = new CRC32();
        byte[] bytes = new byte[SKIP_STEP];
        for (long left = position; left > 0; ) {
            int count = in.read(bytes, 0, (int) Math.min(left, bytes.length));
            if (count < 0) {
                throw new EOFException();
            }
            again.update(bytes, 0, count);
            left -= count;
        }
        return again.getValue() == checksum.getValue();
    }

    @Override
    public void close() throws IOException {
        InputStream open = body;
        body = null;
        if (open != null) {
            open.close();
        }
    }

    /** What a reply says of the file. */
    private static final class Version {
        final @Nullable String tag;
        final @Nullable String modified;
        /** -1 if unknown. */
        final long length;

        Version(@Nullable String tag, @Nullable String modified, long length) {
            this.tag = tag;
            this.modified = modified;
            this.length = length;
        }

        /** Whether a change would show, so that a part can be joined to what came before. A weak tag may hide one. */
        boolean identifiesBytes() {
            return tag == null ? modified != null : !tag.startsWith("W/");
        }

        boolean differsFrom(Version other) {
            return !Objects.equals(tag, other.tag)
                    || (modified != null && other.modified != null && !modified.equals(other.modified))
                    || (length >= 0 && other.length >= 0 && length != other.length);
        }
    }
}
