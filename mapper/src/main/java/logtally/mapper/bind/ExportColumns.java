package logtally.mapper.bind;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import logtally.core.bytes.Span;
import logtally.core.input.ColumnType;
import logtally.core.measure.Decimal;
import logtally.core.query.Export;
import logtally.core.query.Parsing;
import logtally.core.query.Query;
import logtally.parse.detect.Formats;
import logtally.parse.detect.RecordScanner;
import logtally.parse.names.NameMapper;
import logtally.parse.spi.Dialect;
import logtally.parse.spi.Field;

/** The columns of an export, which are the same for all of its inputs. */
public final class ExportColumns {
    private static final Map<String, ColumnType> TYPES =
            Map.of("status", ColumnType.INTEGER, "bytes", ColumnType.INTEGER, "duration", ColumnType.DOUBLE);
    private static final List<String> FIRST = List.of(
            "time",
            "level",
            "client",
            "user",
            "host",
            "method",
            "url",
            "path",
            "query",
            "protocol",
            "status",
            "bytes",
            "duration",
            "referer",
            "agent");

    private final Parsing parsing;
    private final Formats formats;
    private final Names names;
    private final List<Dialect> dialects;

    ExportColumns(Parsing parsing, Formats formats, Names names, Collection<Dialect> dialects) {
        this.parsing = parsing;
        this.formats = formats;
        this.names = names;
        this.dialects = new ArrayList<>(dialects);
        this.dialects.removeIf(Dialect::isEmpty);
    }

    /** Whether only reading all records shows their fields. */
    public boolean hasFreeNames() {
        return dialects.stream().anyMatch(this::hasFreeNames);
    }

    /** A server's lines may end with pairs, which its first ones show. Any program may write to syslog, however late. */
    private boolean hasFreeNames(Dialect dialect) {
        RecordScanner scanner = formats.scanner(dialect);
        boolean holdsMore = scanner.holdsRecords()
                && (dialect.names.contains(Export.ALL_NAMES) || dialect.names.contains("program"));
        return holdsMore || dialect.isEnveloped() || !scanner.hasFixedNames();
    }

    /** Every field: the usual ones, then those of the inputs' first records in their order, and then the {@code found} ones. */
    public List<String> allFields(SortedSet<String> found) {
        Set<String> all = new LinkedHashSet<>();
        Set<String> ordered = new LinkedHashSet<>(FIRST);
        for (Dialect dialect : dialects) {
            all.addAll(formats.namesOfExport(dialect));
            if (!dialect.dating.field.isEmpty() || parsing.timeField != null) {
                all.add(Export.TIME);
            }
            ordered.addAll(dialect.names);
        }
        all.addAll(found);
        all.addAll(names.ofUser());
        ordered.retainAll(all);
        ordered.addAll(all);
        // As a field, a number would be a word of the line.
        return ordered.stream()
                .map(name -> Query.isNumber(name) && parsing.numbersAreWords() ? NameMapper.RAW + name : name)
                .collect(toList());
    }

    /** Text, unless every format that has the field gives it one type. */
    public ColumnType typeOf(String name) {
        if (name.equals(Export.TIME)) {
            return ColumnType.TIME;
        }
        Set<ColumnType> types = new HashSet<>();
        for (Dialect dialect : dialects) {
            Field field = formats.scanner(dialect).field(names.target(name));
            if (field != null) {
                types.add(typeIn(dialect, names.target(name), field));
            }
        }
        String target = names.target(name);
        boolean isReplaced =
                parsing.lets.containsKey(target) || !names.extractionsOf(target).isEmpty();
        return types.size() == 1 && !isReplaced ? types.iterator().next() : ColumnType.TEXT;
    }

    private ColumnType typeIn(Dialect dialect, String name, Field field) {
        if (field.columnType() == ColumnType.INTEGER || field.columnType() == ColumnType.DOUBLE) {
            return field.columnType();
        }
        if (field.number(new Span(), new Decimal()) == Field.Numeric.NUMBER) {
            return ColumnType.INTEGER; // A size, of which a dash is 0.
        }
        List<Dialect> layers = dialect.isEnveloped() ? dialect.inners : List.of(dialect);
        boolean isFixed = layers.stream().anyMatch(layer -> formats.givesMeaning(layer, name, dialect.names));
        return isFixed ? TYPES.getOrDefault(name, ColumnType.TEXT) : ColumnType.TEXT;
    }
}
