package logtally.formats.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import logtally.core.bytes.ByteBuilder;
import logtally.core.input.ColumnType;
import logtally.core.query.Export;
import logtally.parse.spi.LineTime;
import org.jspecify.annotations.Nullable;

/**
 * The two columns that an export adds, so that its typed values lose nothing of the log, and how they are read back. They
 * are no fields themselves.
 */
public final class ExportedColumns {
    /** The key in an export's footer. Its value lists, as a URL's query, the columns that {@link #AS_WRITTEN} has texts of. */
    public static final String KEY = "logtally.as_written";

    /** Seconds east of UTC of the clock that the time was written on; null if its stamp had no zone. */
    public static final String OFFSET = "utc_offset";
    /** As a URL's query, the texts that the row's typed values would not be spelled as, such as {@code status=000}. */
    public static final String AS_WRITTEN = "as_written";

    private final Set<String> rewritten;
    final @Nullable TableNode offset;
    private final @Nullable TableNode asWritten;

    /** Removes {@code utc_offset} and {@code as_written} from the end of the file's columns. */
    ExportedColumns(String rewritten, List<TableNode> columns) {
        this.rewritten = Set.of(rewritten.split("&", -1));
        asWritten = removeLast(columns, AS_WRITTEN);
        offset = removeLast(columns, OFFSET);
    }

    private static @Nullable TableNode removeLast(List<TableNode> columns, String name) {
        boolean isLast =
                !columns.isEmpty() && columns.get(columns.size() - 1).name.equals(name);
        return isLast ? columns.remove(columns.size() - 1) : null;
    }

    /** A name or a text as it stands in {@link #AS_WRITTEN}. */
    public static String encode(byte[] bytes, int from, int to) {
        return URLEncoder.encode(new String(bytes, from, to - from, ISO_8859_1), ISO_8859_1);
    }

    public static String encode(String name) {
        return URLEncoder.encode(name, UTF_8);
    }

    boolean isRewritten(TableNode node) {
        return asWritten != null && rewritten.contains(encode(node.name));
    }

    boolean hasOffsets(TableNode node) {
        return offset != null && node.name.equals(Export.TIME);
    }

    /** The node's values as the log had them. */
    ColumnValues asWritten(TableNode node, ColumnValues typed, Function<TableNode, ParquetLeaf> leaves) {
        ColumnValues values =
                hasOffsets(node) ? new Times((ParquetLeaf) typed, leaves.apply(requireNonNull(offset))) : typed;
        return isRewritten(node)
                ? new Rewritten(values, encode(node.name), leaves.apply(requireNonNull(asWritten)))
                : values;
    }

    private static final class Times extends ColumnValues {
        private final ParquetLeaf instants;
        private final ParquetLeaf offsets;
        private long lastInstant = Long.MIN_VALUE;

        Times(ParquetLeaf instants, ParquetLeaf offsets) {
            super(ColumnType.TIME);
            this.instants = instants;
            this.offsets = offsets;
        }

        @Override
        int next(int place) {
            int offset = offsets.next(place) == NULL ? LineTime.NO_OFFSET : (int) offsets.bits();
            if (instants.next(place) == NULL) {
                return NULL;
            }
            boolean isRepeated = instants.bits() == lastInstant && offset == instants.spelling.offset;
            lastInstant = instants.bits();
            instants.spelling.offset = offset;
            return isRepeated ? REPEATED : UNCODED;
        }

        @Override
        void append(ByteBuilder out) {
            instants.append(out);
        }
    }

    private static final class Rewritten extends ColumnValues {
        private final ColumnValues typed;
        private final String key;
        private final ParquetLeaf queries;
        private final ByteBuilder query = new ByteBuilder();
        /** By place in the dictionary of the queries, the column's text there. */
        private final Map<Integer, Optional<byte[]>> known = new HashMap<>();

        private Optional<byte[]> text = Optional.empty();

        Rewritten(ColumnValues typed, String name, ParquetLeaf queries) {
            super(typed.type);
            this.typed = typed;
            this.key = name + "=";
            this.queries = queries;
        }

        @Override
        int next(int place) {
            int id = typed.next(place);
            int queryId = queries.next(place);
            text = queryId == NULL
                    ? Optional.empty()
                    : queryId < 0 ? textInQuery() : known.computeIfAbsent(queryId, unused -> textInQuery());
            // The last value may have been spelled otherwise.
            return text.isPresent() || id == REPEATED ? UNCODED : id;
        }

        private Optional<byte[]> textInQuery() {
            queries.append(query.clear());
            return Stream.of(query.toString().split("&", -1))
                    .filter(pair -> pair.startsWith(key))
                    .map(pair -> URLDecoder.decode(pair.substring(key.length()), ISO_8859_1)
                            .getBytes(ISO_8859_1))
                    .findFirst();
        }

        @Override
        void append(ByteBuilder out) {
            if (text.isPresent()) {
                out.append(text.get());
            } else {
                typed.append(out);
            }
        }
    }
}
