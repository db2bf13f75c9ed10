package logtally.parse.logfmt;

import java.util.Map;
import logtally.core.Printable;
import logtally.core.bytes.Span;
import logtally.parse.format.LogFormat;
import logtally.parse.spi.Field;
import logtally.parse.text.Values;

/** Lines of {@code name=value} pairs. */
public final class LogfmtScanner extends PairScanner {

    /** The epoch in auditd's {@code msg=audit(1741600801.178:42):}. */
    private static final String AUDIT_TIME = "msg.audit";

    private final Field auditTime = new AuditTime(line);

    public LogfmtScanner(LogFormat format) {
        super(format, new AfterPriority());
    }

    @Override
    public Field ownField(String name) {
        return name.equals(AUDIT_TIME) ? auditTime : super.ownField(name);
    }

    @Override
    public Map<String, String> ownValues() {
        Map<String, String> texts = super.ownValues();
        if (auditTime.isHeld()) {
            texts.put(AUDIT_TIME, textOf(auditTime));
        }
        return texts;
    }

    @Override
    public boolean isTypical(byte[] bytes, int from, int to) {
        pairs.start(bytes, from, to);
        boolean startsWithPair = pairs.next() && pairs.words == 0 && isPlainName(pairs.name);
        boolean likeCells = !pairs.quoted && Values.holdsCellSeparator(new Span().set(bytes, from, to));
        return startsWithPair && scan(bytes, from, to) && pairs.pairs > Math.max(pairs.words, likeCells ? 1 : 0);
    }

    /** Prose has a few pairs among its words, and puts commas after them. */
    @Override
    public boolean fitsLoosely() {
        if (pairs.words >= pairs.pairs) {
            return true;
        }
        int firstEnd = Values.find(line.bytes, Values.find(line.bytes, line.from, line.to, '='), line.to, ' ');
        return firstEnd < line.to && line.bytes[firstEnd - 1] == ',';
    }

    /** A URL with a query, or a row of CSV that holds one, is no pair. */
    private static boolean isPlainName(Span name) {
        for (int at = name.from; at < name.to; at++) {
            int c = name.bytes[at];
            if (c >= 0 && !Values.isLetter(c) && !Values.isDigit(c) && "_-.@#".indexOf(c) < 0) {
                return false;
            }
        }
        return true;
    }

    @Override
    public String fault() {
        if (!pairs.broken) {
            return "no name=value in '" + Printable.excerpt(line) + "'";
        }
        return "a quote is not closed, or text follows it: " + Values.found(line.bytes, pairs.name.from, line.to);
    }

    /** Firewalls put syslog's priority straight before the first name: {@code <189>date=2025-03-10}. */
    private static final class AfterPriority extends PairCursor {
        @Override
        void start(byte[] text, int from, int end) {
            int close = from < end && text[from] == '<' ? Values.skipDigits(text, from + 1, end) : from;
            super.start(text, close > from + 1 && close < end && text[close] == '>' ? close + 1 : from, end);
        }
    }

    /** It is looked for in the line, which may have a second {@code msg}. */
    private static final class AuditTime extends Field {
        private static final Span OPENING = Span.of("msg=audit(");

        private final Span line;

        AuditTime(Span line) {
            this.line = line;
        }

        @Override
        public boolean isHeld() {
            return !text().isNone();
        }

        @Override
        public boolean isAlwaysHeld() {
            return false;
        }

        @Override
        public Span text() {
            int from = Values.find(line.bytes, line.from, line.to, '(') + 1;
            int opening = from - OPENING.length();
            return from <= line.to && opening >= line.from && OPENING.contentEquals(line.bytes, opening, from)
                    ? value.set(line.bytes, from, Values.find(line.bytes, from, line.to, ':'))
                    : value.setNone();
        }
    }
}
