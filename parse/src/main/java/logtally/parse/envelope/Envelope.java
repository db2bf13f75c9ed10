package logtally.parse.envelope;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Set;
import logtally.core.bytes.ByteBuilder;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.Source;
import logtally.parse.catalogue.EnvelopeSpec;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.format.FormatScanner;
import logtally.parse.names.NameMapper;
import logtally.parse.spi.Dating;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;
import org.jspecify.annotations.Nullable;

/** Takes one envelope off line after line. For one thread. */
abstract class Envelope {
    static final int UNKNOWN = -1;

    final FormatSpec format;
    final EnvelopeSpec spec;

    /** What the envelope holds, without a line end. */
    final Span payload = new Span();
    /** Whether the payload is only a part of a line, which goes on in the stream's next. */
    boolean partial;

    Envelope(FormatSpec format) {
        this.format = format;
        spec = requireNonNull(format.envelope);
    }

    /** {@code outer} is the dialect of the format that it is written in, where the envelope is more than a prefix. */
    static Envelope of(FormatSpec format, Dialect outer, InnerFormats formats) {
        switch (format.engine()) {
            case CRI:
                return new CriEnvelope(format);
            case KUBECTL:
                return new KubectlEnvelope(format);
            case COMPOSE:
                return new ComposeEnvelope(format);
            case SYSLOG_TAG:
                return new TagEnvelope(format);
            case GREP:
            case GREP_N:
                return new GrepEnvelope(format);
            case STAMP:
            case STAMP_AND_STREAM:
                return new StampEnvelope(format);
            default:
                FormatScanner scanner = formats.named(outer.format).scanner(outer);
                return requireNonNull(format.envelope).parts
                        ? new DockerEnvelope(format, scanner)
                        : new FieldEnvelope(format, scanner);
        }
    }

    /** Whether the current line speaks for the envelope in detection. That may take more than to have it. */
    boolean isTypical() {
        return true;
    }

    /** Makes the line the current one. False if it has no such envelope. */
    abstract boolean unwrap(byte[] bytes, int from, int to);

    /** A shortcut past {@link #unwrap}: where the payload of a line that is no part starts, still escaped; or {@link #UNKNOWN}. */
    int peekAtWholePayload(byte[] bytes, int from, int to) {
        return UNKNOWN;
    }

    /** Whether the current line's writer has left its payload out. */
    boolean lacksPayload() {
        return false;
    }

    /** The scanner of the format that the envelope is written in. Null for a prefix. */
    @Nullable
    FormatScanner outer() {
        return null;
    }

    /** Appends what tells this line's writer from others in the same file. */
    abstract void appendStream(ByteBuilder into);

    /** As {@link LineScanner#field}. */
    abstract @Nullable Field field(String name);

    /** As {@link LineScanner#hasFixedNames}. */
    abstract boolean hasFixedNames();

    /** Whether a field of that name goes before the inner record's. */
    final boolean comesFirst(String name) {
        return !spec.innerFirst.contains(name);
    }

    static String withoutRaw(String name) {
        return name.startsWith(NameMapper.RAW) ? name.substring(NameMapper.RAW.length()) : name;
    }

    /** Null if it has no time. */
    abstract @Nullable LineTime time(Dating dating, TimeRules rules);

    void begin(Source source, Block block) {}

    /** As {@link LineScanner#keepNames}. */
    void keepNames() {}

    /** As {@link LineScanner#listNames}. Those of a prefix are in its dialect. */
    void listNames(Set<String> into) {}

    /** The fields of the current line, which is that one, by name. */
    abstract Map<String, String> describe(byte[] bytes, int from, int to);
}
