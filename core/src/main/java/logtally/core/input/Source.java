package logtally.core.input;

import java.net.URI;
import java.util.List;
import logtally.core.Wire;
import logtally.core.query.QueryGroup;
import org.jspecify.annotations.Nullable;

/** One input, as the client planned it. */
public final class Source {
    public static final long UNKNOWN_SIZE = -1;

    /** The path as it was reached, or {@code -} for standard input. */
    public final String name;

    public final URI location;
    /** Stored bytes when it was listed; {@link #UNKNOWN_SIZE} for a pipe, which can be opened only once. */
    public final long size;

    public final long modifiedMillis;
    /** Whether its content is just the bytes of the file: not compressed, not decoded, and with its own line ends. */
    public final boolean plain;

    public final Framing framing;
    /** For each {@link QueryGroup} of the run, what the mapper needs to know of this file's format. */
    public final List<String> dialects;

    /** Set for a file in a bundle, whose {@link #size} is 0: it is read to its end, and never split. */
    public final @Nullable Member member;

    /** Null unless it {@link #isStreamed}. */
    private final @Nullable List<String> memberGlobs;

    /** The ETag that an object had when it was listed, and must have when it is read. */
    public final @Nullable String etag;

    private @Nullable TableScan scan;

    /** A file that has been listed, but not yet looked into. */
    public Source(String name, URI location, long size, long modifiedMillis) {
        this(name, location, size, modifiedMillis, null);
    }

    public Source(String name, URI location, long size, long modifiedMillis, @Nullable String etag) {
        this(name, location, size, modifiedMillis, false, Framing.LINES, List.of(), null, null, etag);
    }

    private Source(
            String name,
            URI location,
            long size,
            long modifiedMillis,
            boolean plain,
            Framing framing,
            List<String> dialects,
            @Nullable Member member,
            @Nullable List<String> memberGlobs,
            @Nullable String etag) {
        this.etag = etag;
        this.member = member;
        this.memberGlobs = memberGlobs;
        this.name = name;
        this.location = location;
        this.size = size;
        this.modifiedMillis = modifiedMillis;
        this.plain = plain;
        this.framing = framing;
        this.dialects = List.copyOf(dialects);
    }

    public Source sniffed(boolean isPlain, Framing newFraming, List<String> newDialects) {
        return new Source(
                name, location, size, modifiedMillis, isPlain, newFraming, newDialects, member, memberGlobs, etag);
    }

    /** The same input, read from a copy. */
    public Source copiedTo(URI copy, long copySize) {
        Source copied =
                new Source(name, copy, copySize, modifiedMillis, plain, framing, dialects, member, memberGlobs, etag);
        copied.scan = scan;
        return copied;
    }

    /** The same table, of which only a part is read. */
    public Source scanned(@Nullable TableScan part) {
        Source scanned = copiedTo(location, size);
        scanned.scan = part;
        return scanned;
    }

    public @Nullable TableScan scan() {
        return scan;
    }

    /** The same input, to be looked into only when it is read. */
    public Source streamed() {
        return streamed(List.of());
    }

    /** A bundle, of which only the members that match these globs are read. With no glob, or an empty one, all are. */
    public Source streamed(List<String> globs) {
        return new Source(
                name, location, size, modifiedMillis, false, Framing.LINES, List.of(), null, List.copyOf(globs), etag);
    }

    /** This URL or bundle as an ordinary file, to read its own bytes. */
    public Source unstreamed() {
        return new Source(name, location, size, modifiedMillis, etag);
    }

    /** A file inside this bundle. */
    public Source member(String memberName, String path, long modified) {
        Member inside = new Member(path, Math.max(0, size));
        return new Source(memberName, location, 0, modified, false, Framing.LINES, List.of(), inside, null, etag);
    }

    /** For a member, the bundle that holds it; otherwise this source. */
    public Source outermost() {
        if (member == null) {
            return this;
        }
        String bundle =
                name.endsWith("/" + member.path) ? name.substring(0, name.length() - member.path.length() - 1) : name;
        return new Source(bundle, location, member.bundleBytes, modifiedMillis, etag);
    }

    public List<String> memberGlobs() {
        return memberGlobs == null ? List.of() : memberGlobs;
    }

    /** Whether it is a URL or a bundle, whose real sources (the body, the members) are known only once it is read. */
    public boolean isStreamed() {
        return memberGlobs != null;
    }

    public boolean isUrl() {
        return "http".equals(location.getScheme()) || "https".equals(location.getScheme());
    }

    public boolean isPipe() {
        return size == UNKNOWN_SIZE;
    }

    public boolean isSplittable() {
        return plain && size > 0 && framing == Framing.LINES;
    }

    /** Its name in a message. */
    @Override
    public String toString() {
        return name.equals("-") ? "standard input" : name;
    }

    void write(Wire.Writer out) {
        out.text(name).text(location.toString()).number(size).number(modifiedMillis);
        out.flag(plain).text(framing.name()).texts(dialects).flag(member != null);
        if (member != null) {
            out.text(member.path).number(member.bundleBytes);
        }
        out.optionalText(etag).flag(scan != null);
        if (scan != null) {
            scan.write(out);
        }
    }

    static Source read(Wire.Reader in) {
        return new Source(
                        in.text(),
                        URI.create(in.text()),
                        in.number(),
                        in.number(),
                        in.flag(),
                        Framing.valueOf(in.text()),
                        in.texts(),
                        in.flag() ? new Member(in.text(), in.number()) : null,
                        null,
                        in.optionalText())
                .scanned(in.flag() ? TableScan.read(in) : null);
    }
}
