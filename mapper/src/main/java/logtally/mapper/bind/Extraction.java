package logtally.mapper.bind;

import java.util.Map;
import logtally.core.Failure;
import logtally.core.Printable;
import logtally.core.query.Query;
import logtally.pattern.BytePattern;

/** One {@code --extract FIELD~RE}. */
final class Extraction {
    final String field;
    final BytePattern pattern;
    /** The number of each named group. */
    final Map<String, Integer> groups;

    /** Refuses one that could give no field. */
    Extraction(String text) {
        int tilde = text.indexOf('~');
        field = text.substring(0, Math.max(0, tilde)).strip();
        if (field.isEmpty() || field.endsWith("!")) {
            throw refusal(text, "must be FIELD~RE, as in 'message~user (?P<user>\\w+)'");
        }
        pattern = BytePattern.compile(text.substring(tilde + 1));
        groups = pattern.namedGroups();
        if (groups.isEmpty()) {
            throw refusal(text, "has no named group; mark each field, as in (?P<user>\\w+)");
        }
        for (String name : groups.keySet()) {
            if (Query.isNumber(name)) {
                throw refusal(text, "has a group called " + name + ", which is a field's number; give it a name");
            }
        }
    }

    private static Failure refusal(String text, String cause) {
        return Failure.usage("--extract '" + Printable.of(text) + "' " + cause);
    }

    /** Whether it makes anew the field that it reads, as {@code path~^(?P<path>/[^/]*)} does. */
    boolean replacesItsField() {
        return groups.containsKey(field);
    }
}
