package logtally.parse.access;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import logtally.parse.field.JoinedField;
import logtally.parse.spi.Field;
import logtally.parse.spi.LineTime;
import logtally.parse.spi.TimeRules;
import logtally.parse.time.Times;

/** A format's custom times, such as a date here and a clock or an offset there, which are read together. */
final class TimePieces {
    private final List<Field> fields = new ArrayList<>();
    private final List<String> patterns = new ArrayList<>();

    void add(Field field, String pattern) {
        fields.add(field);
        patterns.add(pattern);
    }

    boolean include(Field field) {
        return fields.contains(field);
    }

    /** The time of one piece, completed by each other one that repeats none of its units; the next ones come first. */
    LineTime timeFrom(Field piece, TimeRules rules) {
        int first = fields.indexOf(piece) == 0 ? fullest(0) : fields.indexOf(piece);
        Field joined = fields.get(first);
        String pattern = patterns.get(first);
        for (int step = 1; step < fields.size(); step++) {
            int other = (first + step) % fields.size();
            if (Collections.disjoint(ApacheTime.unitsOf(pattern), units(other))) {
                joined = new JoinedField(joined, ' ', fields.get(other));
                pattern += " " + patterns.get(other);
            }
        }
        return Times.of(rules.withPattern(pattern), joined);
    }

    /** A date gives way to a later piece that has the same date and a clock. */
    private int fullest(int piece) {
        for (int other = piece + 1; other < fields.size() && !units(piece).contains('H'); other++) {
            if (units(other).contains('H') && units(other).containsAll(units(piece))) {
                return other;
            }
        }
        return piece;
    }

    private Set<Character> units(int piece) {
        return ApacheTime.unitsOf(patterns.get(piece));
    }
}
