package logtally.parse.detect;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.bytes.Span;
import logtally.core.input.Block;
import logtally.core.input.Head;
import logtally.core.input.Source;
import logtally.core.measure.Decimal;
import logtally.core.measure.Durations;
import logtally.parse.envelope.Layers;
import logtally.parse.format.FormatScanner;
import logtally.parse.format.LogFormat;
import logtally.parse.names.NameMapper;
import logtally.parse.spi.DateOrder;
import logtally.parse.spi.Dating;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.Field;
import logtally.parse.spi.HeadRows;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;
import logtally.parse.time.NumericDates;
import logtally.parse.time.Times;

/** Works out from a file's head what is needed to read its times: the order of its dates, and the field that has them. */
public final class TimeDetection {
    /** Two ages of a file, years apart, in milliseconds: a stamp that reads differently at each has no year. */
    private static final long[] AGES = {1_000_000_000_000L, 1_700_000_000_000L};

    /** A usual name with a number below this holds a length of time. One with more may hold a day's number or an epoch. */
    private static final int LONGEST_DURATION = 10_000;

    private final Formats formats;
    private final Source source;
    private final TimeRules rules;

    public TimeDetection(Formats formats, Source source) {
        this.formats = formats;
        this.source = source;
        rules = TimeRules.of(formats.parsing).asWritten();
    }

    /** Throws a {@link Failure} if the file has no time, or if it cannot be read safely. */
    public Dialect dated(Dialect dialect, Head head) {
        if (rules.pattern != null) {
            Times.checkPattern(rules.pattern);
        }
        Dialect layered = dialect.isEnveloped() ? withDatedLayers(dialect, head) : dialect;
        RecordScanner scanner = formats.scanner(layered);
        if (!scanner.hasChosenTime() && !dialect.isLines()) {
            return dialect.isEnveloped() ? layered : withDating(dialect, head, /* mayGuess= */ true, /* alone= */ true);
        }
        scanner.begin(source, new Block());
        Survey survey = new Survey(scanner.time(), new HeadRows(head, dialect.framing), rows -> {
            if (scanner.isHeader(rows.bytes, rows.from(), rows.to(), rows.offset())) {
                scanner.readHeader(rows.bytes, rows.from(), rows.to());
                return false;
            }
            return scanner.scan(rows.bytes, rows.from(), rows.to());
        });
        return layered.dated(new Dating(survey.order(), "", false));
    }

    private Dialect withDatedLayers(Dialect dialect, Head head) {
        Layers layers = new Layers(dialect, formats);
        List<Head> heads = layers.headsOf(head);
        List<Dialect> envelopes = new ArrayList<>();
        boolean mayHaveTime = layers.hasStampedPrefix();
        for (Dialect envelope : dialect.envelopes) {
            boolean isPrefix = requireNonNull(formats.catalogue().find(envelope.format))
                    .engine()
                    .isPrefix();
            envelopes.add(
                    isPrefix
                            ? envelope
                            : withDating(
                                    envelope, heads.get(envelopes.size()), /* mayGuess= */ true, /* alone= */ false));
            mayHaveTime |= !isPrefix;
        }
        List<Dialect> inners = new ArrayList<>();
        for (Dialect inner : dialect.inners) {
            inners.add(withDating(inner, heads.get(heads.size() - 1), !mayHaveTime, /* alone= */ false));
        }
        return dialect.withLayers(envelopes, inners);
    }

    /** Unless the format is {@code alone} in the file, a stamp that cannot be read safely gives way to another layer's. */
    private Dialect withDating(Dialect dialect, Head head, boolean mayGuess, boolean alone) {
        try {
            LogFormat format = formats.named(dialect.format);
            Survey survey = survey(dialect, Dating.USUAL, head);
            String field = mayGuess && survey.isEmpty() ? onlyFieldWithStamps(dialect, head) : "";
            if (!field.isEmpty()) {
                survey = survey(dialect, new Dating(DateOrder.UNKNOWN, field, false), head);
            } else if (!format.scanner(dialect).canHaveTime()) {
                throw refusal("no field has a usual name for the time, or full stamps; give --time-field with one of: "
                        + String.join(", ", dialect.names));
            }
            return dialect.dated(new Dating(survey.order(), field, survey.yearless));
        } catch (Failure unsafe) {
            if (alone) {
                throw unsafe;
            }
            return dialect;
        }
    }

    private Survey survey(Dialect dialect, Dating dating, Head head) {
        LogFormat format = formats.named(dialect.format);
        FormatScanner scanner = format.scanner(dialect);
        LineTime time = scanner.time(dating, rules);
        scanner.begin(source, new Block());
        return new Survey(
                time,
                format.rows(dialect.details, head),
                rows -> !scanner.readsHeader(rows) && scanner.scan(rows.bytes, rows.from(), rows.to()));
    }

    /** As {@code raw.NAME}; empty if there is none, or if a usual name holds what may be a time in an unknown form. */
    private String onlyFieldWithStamps(Dialect dialect, Head head) {
        LogFormat format = formats.named(dialect.format);
        FormatScanner scanner = format.scanner(dialect);
        Field usual = Objects.requireNonNullElse(scanner.field("time"), new Field());
        Map<String, Integer> stamps = new LinkedHashMap<>();
        int records = 0;
        for (HeadRows rows = format.rows(dialect.details, head); records < HeadRows.TELLING && rows.next(); ) {
            if (!scanner.readsHeader(rows) && scanner.scan(rows.bytes, rows.from(), rows.to())) {
                if (mayBeTime(usual.text())) {
                    return "";
                }
                records++;
                scanner.ownValues().forEach((name, text) -> stamps.merge(name, isStamp(text) ? 1 : 0, Integer::sum));
            }
        }
        stamps.values().removeIf(count -> count == 0);
        if (stamps.size() > 1) {
            throw refusal("no field has a usual name for the time, and several have full stamps: "
                    + String.join(", ", stamps.keySet()) + "; choose one with --time-field");
        }
        int fewest = (records + 1) / 2;
        return stamps.entrySet().stream()
                .filter(field -> field.getValue() >= fewest)
                .map(field -> NameMapper.RAW + field.getKey())
                .findAny()
                .orElse("");
    }

    private static boolean mayBeTime(Span text) {
        Decimal number = Durations.numberOf(text.toString());
        return Field.hasValue(text)
                && (number == null || number.toBigDecimal().compareTo(BigDecimal.valueOf(LONGEST_DURATION)) >= 0);
    }

    private boolean isStamp(String text) {
        Field field = new Field();
        field.value.set(Span.of(text));
        return rules.pattern == null
                ? Times.isFullStamp(text)
                : Times.of(rules, field).seconds() != LineTime.NO_TIME;
    }

    private Failure refusal(String cause) {
        return Failure.usage(Printable.of(source + ": " + cause));
    }

    /** The stamps of the first records. Only dates that need an order are worth reading the whole head for. */
    private final class Survey {
        boolean yearless;

        private final List<String> datesInNumbers = new ArrayList<>();
        private int others;

        /** {@code scans} makes a row the current record of the time's scanner, and tells whether it is one. */
        Survey(LineTime time, HeadRows rows, Predicate<HeadRows> scans) {
            while (others < HeadRows.TELLING && rows.next()) {
                if (scans.test(rows)) {
                    add(time);
                }
            }
        }

        private void add(LineTime time) {
            time.begin(source); // Forgets the last stamp, so that each is parsed.
            boolean hasTime = time.seconds() != LineTime.NO_TIME;
            String date = rules.pattern == null ? time.dateInNumbers() : null;
            if (hasTime && isEmpty()) {
                yearless = secondsAtAge(time, AGES[0]) != secondsAtAge(time, AGES[1]);
            }
            if (date != null) {
                datesInNumbers.add(date);
            } else if (hasTime) {
                others++;
            }
        }

        private long secondsAtAge(LineTime time, long modifiedMillis) {
            time.begin(new Source(source.name, source.location, 0, modifiedMillis));
            return time.seconds();
        }

        boolean isEmpty() {
            return others == 0 && datesInNumbers.isEmpty();
        }

        /** A few stray lines among other stamps are rejected one by one, and do not stop the run. */
        DateOrder order() {
            try {
                return NumericDates.settle(source, datesInNumbers);
            } catch (Failure unsettled) {
                if (datesInNumbers.size() >= others) {
                    throw unsettled;
                }
                return DateOrder.UNKNOWN;
            }
        }
    }
}
