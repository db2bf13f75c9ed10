package logtally.parse.regex;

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

/** Finds the first of a format's patterns that a record matches, and gives its groups by name or number. */
public final class RegexScanner extends FormatScanner {
    private final FormatSpec spec;
    private final ByteMatcher[] matchers;
    private int fitted;
    private final Field firstLine = new Field();
    private final Span line = firstLine.value;
    private final List<Group> groups = new ArrayList<>();
    private final Map<String, Field> fields = new LinkedHashMap<>();

    public RegexScanner(LogFormat format) {
        super(format);
        spec = format.spec;
        matchers = new ByteMatcher[spec.patterns.size()];
        Map<String, Group> named = new LinkedHashMap<>();
        for (int index = 0; index < matchers.length; index++) {
            BytePattern pattern = BytePattern.compile(spec.patterns.get(index));
            matchers[index] = pattern.matcher();
            for (int number = 1; number <= pattern.groupCount(); number++) {
                if (groups.size() < number) {
                    groups.add(new Group());
                }
                groups.get(number - 1).numbers[index] = number;
            }
            for (Map.Entry<String, Integer> group : pattern.namedGroups().entrySet()) {
                named.computeIfAbsent(group.getKey(), unused -> new Group()).numbers[index] = group.getValue();
            }
        }
        fields.putAll(named);
        if (groups.isEmpty()) {
            throw Failure.usage("the pattern has no groups; mark each field, as in (?P<status>\\d+)");
        }
    }

    @Override
    public Collection<String> ownNames() {
        List<String> names = new ArrayList<>(fields.keySet());
        names.removeIf(name -> name.startsWith("_") && spec.origin != FormatSpec.Origin.PASTED);
        return names;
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
        for (int index = 0; index < matchers.length; index++) {
            ByteMatcher matcher = matchers[index];
            if (matcher.find(bytes, from, line.to, from) || (line.to < to && matcher.find(bytes, from, to, from))) {
                fitted = index;
                layout += spec.isHeld ? 1 : 0;
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean hasOptionalValues() {
        return true;
    }

    @Override
    public String fault() {
        return "the pattern does not match '" + Printable.excerpt(line) + "'";
    }

    /** In a format that is only held, a group that took no part leaves its name to the record around it. */
    private final class Group extends Field {
        /** The group's number in each pattern, or 0 where that has no such group. */
        final int[] numbers = new int[matchers.length];

        @Override
        public boolean isHeld() {
            return !spec.isHeld || start() >= 0;
        }

        @Override
        public boolean isAlwaysHeld() {
            return !spec.isHeld;
        }

        private int start() {
            return numbers[fitted] == 0 ? -1 : matchers[fitted].start(numbers[fitted]);
        }

        @Override
        public Span text() {
            int start = start();
            return start < 0
                    ? value.setNone()
                    : Values.set(value, line.bytes, start, matchers[fitted].end(numbers[fitted]));
        }
    }
}
