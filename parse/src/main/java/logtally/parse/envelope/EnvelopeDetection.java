package logtally.parse.envelope;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import logtally.core.Failure;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.core.input.Framing;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.FieldRequest;
import logtally.parse.spi.HeadRows;
import logtally.parse.spi.LineScanner;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.LogFormat;
import org.jspecify.annotations.Nullable;

/** Tells which envelopes the lines of one file have, and which formats lie inside. */
public final class EnvelopeDetection {
    private static final int MOST_LAYERS = 3;
    /** Docker cuts at 16 KiB; a part may be a little shorter without its colour codes. */
    private static final int SHORTEST_PART = 8 << 10;

    private static final int MOST_STREAMS = 16;
    /** Two ages of a file, years apart: a stamp that reads differently at each has no year. */
    private static final long[] AGES = {1_000_000_000L, 1_700_000_000L};

    private final Source source;
    private final Head head;
    private final FieldRequest request;
    private final InnerFormats formats;
    /** What {@code --log-format} asks for, or null. */
    private final @Nullable LogFormat given;

    private final List<EnvelopeKind> kinds = new ArrayList<>();
    private final List<String> outerDetails = new ArrayList<>();

    public EnvelopeDetection(
            Source source, Head head, FieldRequest request, InnerFormats formats, @Nullable LogFormat given) {
        this.source = source;
        this.head = head;
        this.request = request;
        this.formats = formats;
        this.given = given;
    }

    /** Null if the lines have no envelope, or if the question needs nothing from inside a format that is one. */
    public @Nullable Dialect detect() {
        return findEnvelope(HeadLines.of(head));
    }

    private @Nullable Dialect findEnvelope(HeadLines lines) {
        for (EnvelopeKind kind : EnvelopeKind.values()) {
            Dialect dialect = mayBe(kind, lines) ? tryEnvelope(kind, lines) : null;
            if (dialect != null) {
                return dialect;
            }
        }
        return null;
    }

    /** A cheap look that spares most files the making of scanners. */
    private static boolean mayBe(EnvelopeKind kind, HeadLines lines) {
        if (!"json".equals(kind.outerFormat)) {
            return true;
        }
        for (Span text : lines.texts.subList(0, Math.min(lines.texts.size(), HeadRows.TELLING))) {
            if (text.bytes[text.from] == '{') {
                return true;
            }
        }
        return false;
    }

    private @Nullable Dialect tryEnvelope(EnvelopeKind kind, HeadLines lines) {
        LogFormat outerFormat = kind.outerFormat == null ? null : formats.named(kind.outerFormat);
        Envelope envelope =
                kind.create(request.parsing, () -> requireNonNull(outerFormat).scanner(request.parsing, ""));
        if (!lines.mostlyFit(envelope, () -> isTypical(kind, envelope))) {
            return null;
        }
        Dialect outer = outerFormat == null ? null : outerFormat.detect(source, lines.head(), request);
        if (outerFormat != null && outer == null) {
            return null;
        }
        boolean outerServes = outer != null && kinds.isEmpty() && given == null && serves(outer, envelope);
        if (outerServes && !kind.splitsLines()) {
            return null;
        }
        kinds.add(kind);
        outerDetails.add(outer == null ? "" : outer.details);
        HeadLines inside = lines.inside(envelope);
        Dialect dialect = outerServes ? dialectOf(List.of(), inside.names) : lookInside(envelope, lines, inside);
        kinds.remove(kinds.size() - 1);
        outerDetails.remove(kinds.size());
        return dialect;
    }

    private static boolean isTypical(EnvelopeKind kind, Envelope envelope) {
        if (!(envelope instanceof FieldEnvelope)) {
            return true;
        }
        FieldEnvelope fields = (FieldEnvelope) envelope;
        // Collectors keep Docker's names but drop the line ends, so that each line would pass for a part.
        return fields.holdsText()
                && (kind != EnvelopeKind.DOCKER || fields.ended || envelope.payload.length() >= SHORTEST_PART);
    }

    private boolean serves(Dialect outer, Envelope envelope) {
        for (List<String> anyOf : request.fields) {
            if (anyOf.stream().noneMatch(name -> outer.names.contains(name) && envelope.comesFirst(name))) {
                return false;
            }
        }
        return true;
    }

    private @Nullable Dialect lookInside(Envelope envelope, HeadLines lines, HeadLines inside) {
        EnvelopeKind kind = kinds.get(kinds.size() - 1);
        if (needsNothingElse(kind, envelope, lines) && isKnownAsItIs(lines)) {
            return null;
        }
        Dialect deeper = kinds.size() < MOST_LAYERS && !kind.splitsLines() ? findEnvelope(inside) : null;
        if (deeper != null) {
            return deeper;
        }
        Set<String> names = new LinkedHashSet<>(inside.names);
        List<EnvelopedFormat.Inner> inners = given == null ? detectInners(inside, names) : givenInner(inside, names);
        if (inners.isEmpty() && (given != null || !standsAlone(kind, lines))) {
            return null;
        }
        if (given == null && kind.splitsLines()) { // A container's stderr may stay silent for longer than the head.
            inners.add(new EnvelopedFormat.Inner(formats.lastResort().name(), "", false, /* spare= */ true));
        }
        return dialectOf(inners, names);
    }

    /** A word and a colon start many a line, such as LTSV's. */
    private static boolean needsNothingElse(EnvelopeKind kind, Envelope envelope, HeadLines lines) {
        return kind.evidence == EnvelopeKind.Evidence.NOTHING_ELSE
                || (envelope instanceof GrepEnvelope
                        && !lines.mostlyFit(envelope, ((GrepEnvelope) envelope)::showsPath));
    }

    /** Whether the envelope is believed though it holds no known format. */
    private boolean standsAlone(EnvelopeKind kind, HeadLines lines) {
        if (kind == EnvelopeKind.COMPOSE) {
            ComposeEnvelope compose = new ComposeEnvelope(request.parsing);
            // A table's rows may start like this too, but not its header.
            return lines.texts.stream()
                    .limit(HeadRows.TELLING)
                    .filter(text -> Bytes.indexOf(text.bytes, text.from, text.to, '|') < text.to)
                    .allMatch(text -> compose.unwrap(text.bytes, text.from, text.to) && compose.namesReplica());
        }
        return kind.evidence == EnvelopeKind.Evidence.ITS_SHAPE;
    }

    private boolean isKnownAsItIs(HeadLines lines) {
        Head asItIs = lines.head();
        for (LogFormat format : formats.detectable()) {
            Dialect dialect = detectQuietly(format, asItIs);
            if (dialect != null) {
                return !dialect.format.equals(formats.lastResort().name());
            }
        }
        return false;
    }

    private List<EnvelopedFormat.Inner> detectInners(HeadLines inside, Set<String> names) {
        Map<Integer, EnvelopedFormat.Inner> byRank = new TreeMap<>();
        detectInners(inside, names, byRank);
        // One stream may mix two formats, as nginx's does after kubectl. The rarer shows in what the other leaves.
        List<LineScanner> scanners = new ArrayList<>();
        byRank.values()
                .forEach(inner -> scanners.add(formats.named(inner.format).scanner(request.parsing, inner.details)));
        HeadLines unread =
                inside.without(text -> scanners.stream().anyMatch(each -> each.scan(text.bytes, text.from, text.to)));
        if (!byRank.isEmpty()) {
            detectInners(unread, names, byRank);
        }
        return new ArrayList<>(byRank.values());
    }

    private void detectInners(HeadLines lines, Set<String> names, Map<Integer, EnvelopedFormat.Inner> byRank) {
        List<LogFormat> detectable = formats.detectable();
        for (Head sample : lines.samples(MOST_STREAMS)) {
            Dialect dialect = null;
            for (int rank = 0; rank < detectable.size() && dialect == null; rank++) {
                dialect = detectQuietly(detectable.get(rank), sample);
                if (dialect != null) {
                    byRank.putIfAbsent(rank, innerOf(dialect, sample));
                    names.addAll(dialect.names);
                }
            }
        }
    }

    /** What a file of its own would be refused for leaves the text in an envelope unread. */
    private @Nullable Dialect detectQuietly(LogFormat format, Head sample) {
        try {
            return format.detect(source, sample, request);
        } catch (Failure unsafe) {
            return null;
        }
    }

    private List<EnvelopedFormat.Inner> givenInner(HeadLines inside, Set<String> names) {
        LogFormat format = requireNonNull(given);
        Head sample = inside.head();
        Dialect dialect = format.dialect(source, sample, request);
        LineScanner scanner = format.scanner(request.parsing, dialect.details);
        if (inside.texts.stream().noneMatch(text -> scanner.scan(text.bytes, text.from, text.to))) {
            return List.of();
        }
        names.addAll(dialect.names);
        return List.of(innerOf(dialect, sample));
    }

    private EnvelopedFormat.Inner innerOf(Dialect dialect, Head sample) {
        boolean yearless =
                request.needsTime && firstTime(dialect, sample, AGES[0]) != firstTime(dialect, sample, AGES[1]);
        return new EnvelopedFormat.Inner(dialect.format, dialect.details, yearless, /* spare= */ false);
    }

    private long firstTime(Dialect dialect, Head sample, long age) {
        LineScanner scanner = formats.named(dialect.format).scanner(request.parsing, dialect.details);
        LineTime time = scanner.time(EnvelopedTime.fieldsOf(scanner));
        time.begin(EnvelopedTime.asOf(source, age));
        HeadRows rows = new HeadRows(sample, Framing.LINES);
        long seconds = LineTime.NO_TIME;
        while (seconds == LineTime.NO_TIME && rows.number() < HeadRows.TELLING && rows.next()) {
            seconds = scanner.scan(rows.bytes, rows.from(), rows.to()) ? time.seconds() : seconds;
        }
        return seconds;
    }

    private Dialect dialectOf(List<EnvelopedFormat.Inner> inners, Set<String> names) {
        names.add("message");
        return new EnvelopedFormat(List.copyOf(kinds), List.copyOf(outerDetails), inners, formats::named)
                .dialect(names);
    }
}
