package logtally.formats.web;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import logtally.core.Failure;
import logtally.core.input.Source;
import logtally.formats.storage.BulkInput;
import logtally.formats.storage.ByteRanges;
import logtally.formats.storage.Storages;
import org.jspecify.annotations.Nullable;

/** The URLs of one run. Their sources carry no secret, so only this can open them. */
public final class WebInputs {
    public static final int MAX_URLS = 1_000_000;

    /** A file up to this size is fetched at once, so that its connection does not wait while it is counted. */
    private static final int READ_AHEAD_BYTES = 1 << 20;

    private final WebClient client;
    private final Semaphore connections;
    private final Map<URI, Wanted> byLocation = new HashMap<>();
    private final Map<String, Wanted> byText = new HashMap<>();
    private final AtomicInteger notFound = new AtomicInteger();
    private final AtomicInteger forbidden = new AtomicInteger();
    private long expanded;

    public WebInputs(WebOptions options) {
        client = new WebClient(options);
        connections = new Semaphore(options.connections, true);
    }

    /** How many threads keep the connections busy: while one unpacks a file, another fetches the next. */
    public int readers() {
        return 2 * client.options.connections;
    }

    /** The URLs that a pattern stands for, less those that came before. It may hold ranges, but no lists. No request is made. */
    public List<Source> add(String pattern) {
        double count = UrlRanges.count(pattern);
        if (count > MAX_URLS - expanded) {
            throw Failure.usage(Storages.withoutSecrets(pattern) + " makes more than " + MAX_URLS
                    + " URLs, which is the most for one run");
        }
        expanded += (long) count;
        Range range = UrlRanges.hasRange(pattern) ? new Range(Storages.withoutSecrets(pattern), (int) count) : null;
        List<Source> sources = new ArrayList<>();
        for (String text : UrlRanges.expand(pattern)) {
            Wanted wanted = byText.get(text);
            if (wanted == null) {
                wanted = new Wanted(parse(text));
                URI location = wanted.url.location(byText.size());
                byText.put(text, wanted);
                byLocation.put(location, wanted);
                sources.add(new Source(wanted.url.toString(), location, 0, 0).streamed());
            }
            if (range == null) {
                wanted.isRequired = true;
            } else {
                wanted.ranges.add(range);
            }
        }
        return sources;
    }

    private static Url parse(String text) {
        Url url = Url.parse(text);
        if (url == null) {
            throw Failure.usage(Storages.withoutSecrets(text) + " is not a valid URL; check its host and port"
                    + (text.contains("@") ? ", and write / ? # in a password as %2F %3F %23" : ""));
        }
        return url;
    }

    /**
     * Null for a member of a range that is passed over. Safe for many threads; waits for a free connection.
     *
     * @param isText tells from a body's first bytes whether it is lines, and no archive, which marks its own end
     */
    public @Nullable Body open(Source source, Predicate<byte[]> isText) throws IOException {
        Wanted wanted = requireNonNull(byLocation.get(source.location));
        try {
            connections.acquire();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
        UrlBody download = new UrlBody(client, wanted.url, isText);
        Body body = null;
        try {
            byte[] start = download.readNBytes(READ_AHEAD_BYTES);
            if (WebPage.isSentInPlaceOf(source.name, download.mediaType(), start)) {
                throw WebFault.permanent("the server sent a web page, such as a login or a listing, and not a log");
            }
            body = new Body(source.name, download, start);
            return body;
        } catch (WebFault fault) {
            passOver(wanted, fault);
            return null;
        } finally {
            if (body == null || body.rest == null) {
                release(download);
            }
        }
    }

    /** Throws the fault, unless it only shows a gap in a range. */
    private void passOver(Wanted wanted, WebFault fault) throws WebFault {
        boolean isForbidden = fault.kind == WebFault.Kind.FORBIDDEN;
        if (wanted.isRequired || !(isForbidden || fault.kind == WebFault.Kind.NOT_FOUND)) {
            throw fault;
        }
        if (isForbidden && !client.options.skipsForbidden) {
            throw WebFault.permanent(fault.getMessage() + ". S3 answers so for a missing key too, unless you may list"
                    + " the bucket; --skip-forbidden passes over such members of a range");
        }
        wanted.ranges.forEach(range -> range.miss(fault));
        (isForbidden ? forbidden : notFound).incrementAndGet();
    }

    private void release(UrlBody download) throws IOException {
        try {
            download.close();
        } finally {
            connections.release();
        }
    }

    /** Once all URLs have been opened. */
    public boolean passedOverAny() {
        return notFound.get() + forbidden.get() > 0;
    }

    /** Once all URLs have been opened. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        addWarning(notFound.get(), "not found", warnings);
        addWarning(forbidden.get(), "forbidden (403)", warnings);
        return warnings;
    }

    private void addWarning(int count, String why, List<String> warnings) {
        if (count > 0) {
            warnings.add(count + " of " + byText.size() + " URLs " + (count == 1 ? "was " : "were ") + why
                    + ", and passed over");
        }
    }

    /** What a URL holds. One that is too long to be read ahead keeps its connection until it is closed. */
    public final class Body extends BulkInput implements ByteRanges {
        public final long modifiedMillis;

        private final InputStream start;
        private final byte[] firstBytes;
        private final UrlBody whole;
        private final String name;
        private @Nullable UrlBody rest;

        private Body(String name, UrlBody download, byte[] start) {
            super(() -> {});
            this.name = name;
            whole = download;
            firstBytes = start;
            this.start = new ByteArrayInputStream(start);
            modifiedMillis = download.modifiedMillis();
            rest = start.length < READ_AHEAD_BYTES ? null : download;
        }

        @Override
        protected int readSome(byte[] bytes, int from, int length) throws IOException {
            int count = start.read(bytes, from, length);
            return count < 0 && rest != null ? rest.read(bytes, from, length) : count;
        }

        @Override
        public long size() {
            if (firstBytes.length == READ_AHEAD_BYTES && whole.length() < 0) {
                throw Failure.run("cannot read " + name + ": " + UrlBody.NO_RANGES);
            }
            return Math.max(firstBytes.length, whole.length());
        }

        /** Once it has asked the server for a part, it is no longer a stream. */
        @Override
        public void read(long position, byte[] into, int from, int length) {
            if (position + length <= firstBytes.length) {
                System.arraycopy(firstBytes, (int) position, into, from, length);
                return;
            }
            try {
                close();
                connections.acquireUninterruptibly();
                UrlBody part = whole.part(position, position + length);
                try {
                    part.readNBytes(into, from, length);
                } finally {
                    release(part);
                }
            } catch (IOException e) {
                throw Failure.io("cannot read " + name, e);
            }
        }

        @Override
        public void close() throws IOException {
            UrlBody open = rest;
            rest = null;
            if (open != null) {
                release(open);
            }
        }
    }

    private static final class Wanted {
        final Url url;
        final List<Range> ranges = new ArrayList<>(1);
        boolean isRequired;

        Wanted(Url url) {
            this.url = url;
        }
    }

    private static final class Range {
        private final String name;
        private final AtomicInteger mayExist;

        Range(String name, int members) {
            this.name = name;
            mayExist = new AtomicInteger(members);
        }

        void miss(WebFault fault) {
            if (mayExist.decrementAndGet() == 0) {
                throw Failure.run("cannot read " + name + ": " + fault.getMessage() + " for every URL of the range");
            }
        }
    }
}
