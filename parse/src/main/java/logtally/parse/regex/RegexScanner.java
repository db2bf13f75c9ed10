package logtally.parse.regex;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.bytes.Span;
import logtally.parse.catalogue.FormatSpec;
import logtally.parse.format.FormatScanner;
import logtally.parse.format.LogFormat;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;
import logtally.parse.text.Values;
import logtally.parse.time.Times;
import logtally.pattern.ByteMatcher;
import logtally.pattern.BytePattern;
import org.jspecify.annotations.Nullable;

/** Finds a pattern in each line, and gives its groups by name or number. */
public final class RegexScanner extends FormatScanner {
    private final FormatSpec spec;
    private final ByteMatcher matcher;
    private final Field firstLine = new Field();
    private final Span line = firstLine.value;
    private final List<Field> groups = new ArrayList<>();
    private final Map<String, Field> fields = new LinkedHashMap<>();

    public RegexScanner(LogFormat format) {
        super(format);
        spec = format.spec;
        BytePattern pattern = BytePattern.compile(requireNonNull(spec.pattern));
        if (pattern.groupCount() == 0) {
            throw Failure.usage("the pattern has no groups; mark each field, as in (?P<status>\\d+)");
        }
        matcher = pattern.matcher();
        for (int group = 1; group <= pattern.groupCount(); group++) {
            groups.add(new Group(group));
        }
        for (Map.Entry<String, Integer> group : pattern.namedGroups().entrySet()) {
            fields.put(group.getKey(), groups.get(group.getValue() - 1));
        }
    }

    @Override
    public Collection<String> ownNames() {
        return fields.keySet();
    }

    /** A pattern on the command line is no known format, so its groups stay as the user has cut them. */
    @Override
    public @Nullable Field field(String name) {
        return spec.origin == FormatSpec.Origin.PASTED && fields.containsKey(name)
                ? fields.get(name)
                : super.field(name);
    }

    @Override
    public @Nullable Field ownField(String name) {
        int index = Values.indexNumbered(name);
        return index >= 0 && index < groups.size() ? groups.get(index) : fields.get(name);
    }

    @Override
    protected LineTime timeWithoutField(TimeRules rules) {
        return Times.inLine(rules, firstLine);
    }

    /** In a record of several lines, the pattern is tried on the first and then on them all. */
    @Override
    public boolean scan(byte[] bytes, int from, int to) {
        line.set(bytes, from, spec.recordStart == null ? to : endOfFirstLine(bytes, from, to));
        return matcher.find(bytes, from, line.to, from) || (line.to < to && matcher.find(bytes, from, to, from));
    }

    @Override
    public String fault() {
        return "the pattern does not match '" + Printable.excerpt(line) + "'";
    }

    private final class Group extends Field {
        private final int number;

        Group(int number) {
            this.number = number;
        }

        @Override
        public Span text() {
            int start = matcher.start(number);
            return start < 0 ? value.setNone() : Values.set(value, line.bytes, start, matcher.end(number));
        }
    }
}
