package logtally.parse.logfmt;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import logtally.core.bytes.Span;
import logtally.core.query.Parsing;
import logtally.parse.field.Address;
import logtally.parse.field.AddressPart;
import logtally.parse.field.ClientAddress;
import logtally.parse.field.CommonNames;
import logtally.parse.field.SumField;
import logtally.parse.field.UrlPart;
import logtally.parse.spi.Field;
import logtally.parse.text.Values;
import org.jspecify.annotations.Nullable;

/** Lines of {@code label:value} between tabs. The labels that ltsv.org advises for web servers give the common names. */
final class LtsvScanner extends PairScanner {
    private static final int MICROSECOND_PLACES = 6;

    LtsvScanner(Parsing parsing, String details) {
        super(parsing, details, new Cursor());
    }

    @Override
    @Nullable
    Field standIn(String name) {
        switch (name) {
            case "client":
                return ClientAddress.ofHosts(
                        new FirstValue(pair("remote_addr"), new IfAddress(pair("host")), pair("forwardedfor")));
            case "user":
                return pair("remote_user");
            case "time":
                return first("time_local", "time_iso8601");
            case "host":
                return new AddressPart(first("vhost", "http_host"), AddressPart.Part.HOST);
            case "method":
                return new FirstValue(pair("request_method"), ofRequest(name));
            case "url":
                return new FirstValue(pair("request_uri"), ofRequest(name), pair("uri"));
            case "path":
                return new UrlPart(field("url"), UrlPart.Part.PATH);
            case "query":
                return new UrlPart(field("url"), UrlPart.Part.QUERY);
            case "protocol":
                return new FirstValue(pair("server_protocol"), ofRequest(name));
            case "bytes":
                return first("size", "body_bytes_sent");
            case "referer":
                return pair("http_referer");
            case "agent":
                return first("ua", "http_user_agent");
            case "duration":
                Field micros = new SumField(MICROSECOND_PLACES, pair("reqtime_microsec"));
                return new FirstValue(micros, pair("reqtime"), pair("request_time"));
            default:
                return null;
        }
    }

    private Field first(String label, String other) {
        return new FirstValue(pair(label), pair(other));
    }

    private Field ofRequest(String part) {
        return requireNonNull(new CommonNames(Map.of("request", first("req", "request"))).field(part));
    }

    /** A table's row that starts with a clock or a URL has colons too. */
    @Override
    protected boolean isTypical(byte[] bytes, int from, int to) {
        pairs.start(bytes, from, to);
        while (pairs.next()) {
            boolean isScheme = pairs.valueTo - pairs.valueFrom > 2
                    && UrlPart.startOfHost(bytes, pairs.name.from, to) == pairs.valueFrom + 2;
            if (Values.isDigit(bytes[pairs.name.from]) || isScheme) {
                return false;
            }
        }
        return !pairs.broken && pairs.pairs > 1;
    }

    @Override
    public String fault() {
        return "expected label:value, found " + Values.found(line.bytes, pairs.name.from, line.to);
    }

    private static final class Cursor extends PairCursor {
        @Override
        boolean next() {
            byte[] bytes = name.bytes;
            while (at < to && bytes[at] == '\t') {
                at++;
            }
            if (at >= to) {
                return false;
            }
            int start = at;
            while (at < to && isInLabel(bytes[at])) {
                at++;
            }
            name.set(bytes, start, at);
            broken = at == start || at == to || bytes[at] != ':';
            if (broken) {
                return false;
            }
            pairs++;
            valueFrom = at + 1;
            valueTo = Values.find(bytes, valueFrom, to, '\t');
            at = valueTo;
            return true;
        }

        private static boolean isInLabel(byte c) {
            return Values.isLetter(c) || Values.isDigit(c) || c == '_' || c == '-' || c == '.' || c == '@' || c < 0;
        }

        @Override
        boolean isNull(Span value) {
            return false;
        }
    }

    private static final class FirstValue extends Field {
        private final Field[] choices;

        FirstValue(Field... choices) {
            this.choices = choices.clone();
        }

        @Override
        public Span text() {
            for (Field choice : choices) {
                Span text = choice.text();
                if (!text.isNone()) {
                    return text;
                }
            }
            return value;
        }
    }

    /** By the advice, {@code host} is the client. Some logs mean their own name by it. */
    private static final class IfAddress extends Field {
        private final Field host;
        private final Address address = new Address();

        IfAddress(Field host) {
            this.host = host;
        }

        @Override
        public Span text() {
            return address.parseClient(host.text()) ? host.text() : value;
        }
    }
}
