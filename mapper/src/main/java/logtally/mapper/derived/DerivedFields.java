package logtally.mapper.derived;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import logtally.core.query.Parsing;
import logtally.core.query.SideFile;
import org.jspecify.annotations.Nullable;

/** The table of derived fields, with those that a run's side files add. */
public final class DerivedFields {
    private static final String DIRECTORY = "dir.";
    private static final Map<String, Derivation> BUILT_IN = table();

    public DerivedFields(Parsing parsing, Function<SideFile, Path> sideFiles) {}

    private static Map<String, Derivation> table() {
        Map<String, Derivation> table = new LinkedHashMap<>();
        table.put("day", TimePart.Unit.DAY);
        table.put("hour", TimePart.Unit.HOUR);
        table.put("minute", TimePart.Unit.MINUTE);
        table.put("weekday", TimePart.Unit.WEEKDAY);
        table.put("status_class", new Derivation.OfField(StatusClass::new, "status"));
        table.put("file", (Derivation.OfPath) PathPart::whole);
        return table;
    }

    public @Nullable Derivation find(String name) {
        if (name.startsWith(DIRECTORY)) {
            return (Derivation.OfPath) () -> PathPart.directory(name.substring(DIRECTORY.length()));
        }
        return BUILT_IN.get(name);
    }

    /** Every name but {@code dir.NAME}. */
    public List<String> names() {
        return new ArrayList<>(BUILT_IN.keySet());
    }
}
