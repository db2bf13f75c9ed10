package logtally.parse.w3c;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import logtally.core.Printable;
import logtally.core.bytes.Bytes;
import logtally.core.bytes.Span;
import logtally.parse.field.AgentField;
import logtally.parse.field.CommonNames;
import logtally.parse.field.JoinedField;
import logtally.parse.field.SumField;
import logtally.parse.spi.Field;
import logtally.parse.text.Values;
import org.jspecify.annotations.Nullable;

/** The fields that one {@code #Fields} line declares, by their own names in any case and by the common ones. */
final class W3cColumns {
    private static final int MILLISECOND_PLACES = 3;

    /** A name that {@link CommonNames} knows, then the columns that can give it. */
    private static final String[][] KNOWN_AS = {
        {"remote_addr", "c-ip", "c-dns", "cs-ip"},
        {"user", "cs-username"},
        {"http_host", "x-host-header", "cs-host", "cs(host)"},
        {"method", "cs-method"},
        {"url", "cs-uri"},
        {"uri", "cs-uri-stem", "cs-uri-path"},
        {"args", "cs-uri-query"},
        {"protocol", "cs-protocol-version", "cs-version"},
        {"status", "sc-status"},
        {"bytes", "sc-bytes"},
        {"referer", "cs(referer)", "cs(referrer)"},
        {"agent", "cs(user-agent)"},
    };

    private final List<String> declared;
    private final W3cCells cells;
    private final List<Field> numbered = new ArrayList<>();
    private final Map<String, Field> byLowerCase = new HashMap<>();
    private final CommonNames common;

    W3cColumns(List<String> declared) {
        this.declared = declared;
        cells = new W3cCells(declared.size());
        for (String name : declared) {
            String key = name.toLowerCase(Locale.ROOT);
            Field field = key.equals("cs(user-agent)") ? agent(numbered.size()) : cells.field(numbered.size());
            numbered.add(field);
            byLowerCase.putIfAbsent(key, field);
        }
        common = new CommonNames(underKnownNames());
    }

    /** CloudFront, and any server that can write a space as it is, means a plus by a plus. */
    private Field agent(int index) {
        boolean cloudFront = isCloudFront();
        return new AgentField(cells.field(index), () -> !cloudFront && cells.endsAtSpace(index));
    }

    private Map<String, Field> underKnownNames() {
        Map<String, Field> known = new HashMap<>();
        for (String[] names : KNOWN_AS) {
            for (int index = 1; index < names.length; index++) {
                Field column = byLowerCase.get(names[index]);
                if (column != null) {
                    known.putIfAbsent(names[0], column);
                }
            }
        }
        Field query = known.get("args");
        // In IIS's logs, which have a stem and no path, a second mark is the query's own.
        if (query != null && byLowerCase.containsKey("cs-uri-path")) {
            known.put("args", new WithoutQuestionMark(query));
        }
        Field taken = byLowerCase.get("time-taken");
        if (taken != null) {
            known.put("duration", isCloudFront() ? taken : new TimeTaken(taken));
        }
        return known;
    }

    private boolean isCloudFront() {
        for (String name : declared) {
            if (name.toLowerCase(Locale.ROOT).startsWith("x-edge-")) {
                return true;
            }
        }
        return false;
    }

    List<String> names() {
        return common.after(declared);
    }

    @Nullable
    Field field(String name) {
        int index = Values.indexNumbered(name);
        if (index >= 0) {
            return index < numbered.size() ? numbered.get(index) : null;
        }
        Field own = byLowerCase.get(name.toLowerCase(Locale.ROOT));
        return own == null && CommonNames.ALL.contains(name) ? common.field(name) : own;
    }

    @Nullable
    Field stamp() {
        Field date = byLowerCase.get("date");
        Field time = byLowerCase.get("time");
        if (date != null && time != null) {
            return new JoinedField(date, ' ', time);
        }
        return date != null ? date : byLowerCase.getOrDefault("timestamp", time);
    }

    boolean split(byte[] bytes, int from, int to) {
        return cells.split(bytes, from, to);
    }

    String fault() {
        if (declared.isEmpty()) {
            return "no #Fields line stands before it";
        }
        return cells.found() < declared.size()
                ? "the line ends before " + Printable.of(declared.get(cells.found())) + ", which #Fields declares"
                : "text after the " + declared.size() + " fields that #Fields declares: " + cells.surplus();
    }

    /** Blue Coat's proxies write a query with its mark. */
    private static final class WithoutQuestionMark extends Field {
        private final Field query;

        WithoutQuestionMark(Field query) {
            this.query = query;
        }

        @Override
        public Span text() {
            Span text = query.text();
            return text.bytes[text.from] == '?' ? Values.set(value, text.bytes, text.from + 1, text.to) : text;
        }
    }

    /** IIS writes whole milliseconds. Other servers follow the standard, and write seconds with a point. */
    private static final class TimeTaken extends Field {
        private final Field written;
        private final Field fromMillis;

        TimeTaken(Field written) {
            this.written = written;
            fromMillis = new SumField(MILLISECOND_PLACES, written);
        }

        @Override
        public Span text() {
            Span text = written.text();
            return Bytes.indexOf(text.bytes, text.from, text.to, '.') < text.to ? text : fromMillis.text();
        }
    }
}
