package logtally.parse.json;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import logtally.parse.field.AddressPart;
import logtally.parse.field.ClientAddress;
import logtally.parse.field.UrlPart;
import logtally.parse.spi.Field;

/** A row of {@link ShapeTable}: where one kind of JSON log has the values of the common names. */
final class KnownShape {
    private final String[] marks;
    private final List<Place> places = new ArrayList<>();

    /** A line is of the shape if it has any of the marks. A shape whose names mean nothing else needs none. */
    KnownShape(String... marks) {
        this.marks = marks;
    }

    /** In the first of these paths that has a value. */
    KnownShape has(String name, String... paths) {
        for (String path : paths) {
            has(name, ValueForm.PLAIN, path);
        }
        return this;
    }

    KnownShape has(String name, ValueForm form, String path) {
        return has(name, form, path, path);
    }

    KnownShape has(String name, ValueForm form, String firstPath, String secondPath) {
        places.add(new Place(name, form, firstPath, secondPath));
        return this;
    }

    KnownShape hasTrace(String path) {
        return has("exception", ValueForm.STACK_TRACE, path).has("root_cause", ValueForm.STACK_TRACE, path);
    }

    /** The same shape, inside a member. */
    KnownShape under(String prefix) {
        String[] innerMarks = new String[marks.length];
        for (int index = 0; index < marks.length; index++) {
            innerMarks[index] = prefix + marks[index];
        }
        KnownShape inner = new KnownShape(innerMarks);
        for (Place place : places) {
            inner.has(place.name, place.form, prefix + place.firstPath, prefix + place.secondPath);
        }
        return inner;
    }

    /** What of the shape a log may have that has only these paths. */
    KnownShape within(Set<String> paths) {
        KnownShape part = new KnownShape(marks);
        if (marks.length == 0 || !Collections.disjoint(paths, Arrays.asList(marks))) {
            for (Place place : places) {
                if (paths.contains(place.firstPath) || place.firstPath.startsWith(Attribute.PREFIX)) {
                    part.places.add(place);
                }
            }
        }
        return part;
    }

    /** Has the parser keep what they need. */
    void addStandIns(String name, JsonParser parser, List<StandIn> into) {
        for (Place place : places) {
            if (place.gives(name)) {
                Member written = Member.at(place.firstPath, parser);
                Field field = place.form.read(place.name, written, Member.at(place.secondPath, parser));
                into.add(new StandIn(withMeaning(name, place.name, field), written, marksIn(parser)));
            }
        }
    }

    private JsonField[] marksIn(JsonParser parser) {
        JsonField[] fields = new JsonField[marks.length];
        for (int index = 0; index < marks.length; index++) {
            fields[index] = parser.field(marks[index]);
        }
        return fields;
    }

    /** As in an access log, so that the two add up in a mixed run. */
    private static Field withMeaning(String name, String source, Field field) {
        switch (name) {
            case "client":
                return ClientAddress.ofHosts(field);
            case "host":
                return new AddressPart(field, AddressPart.Part.HOST);
            case "path":
                return new UrlPart(field, UrlPart.Part.PATH);
            case "query":
                return source.equals("url") ? new UrlPart(field, UrlPart.Part.QUERY) : field;
            default:
                return field;
        }
    }

    private static final class Place {
        final String name;
        final ValueForm form;
        final String firstPath;
        final String secondPath;

        Place(String name, ValueForm form, String firstPath, String secondPath) {
            this.name = name;
            this.form = form;
            this.firstPath = firstPath;
            this.secondPath = secondPath;
        }

        boolean gives(String wanted) {
            return wanted.equals(name)
                    || (name.equals("url") && (wanted.equals("path") || wanted.equals("query")))
                    || (name.equals(ShapeTable.OWN_TIME) && wanted.equals("time"));
        }
    }
}
